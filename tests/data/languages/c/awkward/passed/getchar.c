#include <stdio.h>
int main(void) {
    int n;
    int c;
    printf("Your number, please ");
    for (n = 0; (c = getchar()) >= '0';) n = 10 * n + c - '0';
    printf("%d\n", 2 * n);
    printf("Press Enter");
    getchar();
}
