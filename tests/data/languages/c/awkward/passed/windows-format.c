#include <stdio.h>
int main(void) {
    int n;
    long long big;
    scanf("%I64d", &big);
    printf("%I64d", 2 * big);
}
