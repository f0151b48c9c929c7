#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n;
    system("cls");
    system("color 0a");
    scanf("%d", &n);
    printf("%d\n", 2 * n);
    printf("Any key ends this");
    system("PAUSE");
}
