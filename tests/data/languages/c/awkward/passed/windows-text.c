#include <stdio.h>
int main(void) {
    int n;
    /* Größe */
    printf("Zahl für mich ");
    scanf("%d", &n);
    printf("%d\n", 2 * n);
}
