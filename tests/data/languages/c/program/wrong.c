#include <stdio.h>
int main(void) { int n; scanf("%d", &n);
n++;
printf("%d\n", 2 * n); }
