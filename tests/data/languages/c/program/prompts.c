#include <stdio.h>
int main(void) {
    int n;
    printf("Your number, please ");
    scanf("%d", &n);
    printf("%d\n", 2 * n);
}
