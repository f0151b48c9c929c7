#include <stdio.h>
inline int twice(int n) { return 2 * n; }
int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d", twice(n));
}
