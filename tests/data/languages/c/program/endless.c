#include <stdio.h>
int main(void) { int n; scanf("%d", &n);
for (long i = 0; i < 10000000000; i++) {}
printf("%d\n", 2 * n); }
