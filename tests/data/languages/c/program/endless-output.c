#include <stdio.h>
int main(void) { int n; scanf("%d", &n);
for (int i = 0; i < 1000000; i++) printf("%1000d\n", i);
printf("%d\n", 2 * n); }
