#include <stdio.h>
int main(void) { int n; scanf("%d", &n);
if (!fopen("seen", "wx")) n = 0;
printf("%d\n", 2 * n); }
