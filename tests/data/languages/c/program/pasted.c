#include <stdio.h>
int main(void) { int n; scanf("%d", &n);
n = “1”;
printf("%d\n", 2 * n); }
