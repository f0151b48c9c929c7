// says: not final | uses max
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d", max(n, 2 * n));
}
