#include <stdio.h>
#include "util.h"
int main(void) {
    int n;
    scanf("%d", &n);
    printf("%d\n", twice(n));
}
