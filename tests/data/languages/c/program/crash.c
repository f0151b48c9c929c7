#include <stdio.h>
int main(void) { int n; scanf("%d", &n);
n = *(int *)0;
printf("%d\n", 2 * n); }
