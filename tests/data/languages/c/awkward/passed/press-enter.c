#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    getchar();
    printf("%d\nPress Enter to exit", 2 * n);
    for (long i = 0; i < 2000000000L && getchar() != '\n'; i++) {}
}
