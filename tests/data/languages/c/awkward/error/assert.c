// says: An assert failed | line 7
#include <stdio.h>
#include <assert.h>
int main(void) {
    int n;
    scanf("%d", &n);
    assert(n < 0);
}
