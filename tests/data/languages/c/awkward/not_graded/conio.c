// says: not final | includes conio.h
#include <stdio.h>
#include <conio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", 2 * n);
    getch();
}
