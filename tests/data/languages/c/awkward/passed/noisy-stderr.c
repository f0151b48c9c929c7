#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    for (int i = 0; i < 500; i++) fprintf(stderr, "%1000d\n", i);
    printf("%d\n", 2 * n);
}
