#include <stdio.h>
int main(void) { int n; scanf("%d", &n);
for (int i = 0; i < 1500; i++) __builtin_memset(__builtin_malloc(1 << 20), 1, 1 << 20);
printf("%d\n", 2 * n); }
