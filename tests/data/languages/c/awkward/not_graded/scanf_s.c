// says: not final | uses scanf_s
#include <stdio.h>
int main(void) {
    int n;
    scanf_s("%d", &n);
    printf("%d\n", 2 * n);
}
