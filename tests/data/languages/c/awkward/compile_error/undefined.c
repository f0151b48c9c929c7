// says: defined nowhere | line 6 | print
#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    print("%d", 2 * n);
}
