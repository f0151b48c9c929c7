#include <stdio.h>
int main(void) {
    unsigned __int64 n;
    scanf("%llu", &n);
    printf("%llu", 2 * n);
}
