#include <stdio.h>
int main(void) {
    int n;
    bool ok = scanf("%d", &n) == 1;
    if (ok) printf("%d\n", 2 * n);
}
