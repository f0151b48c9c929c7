// says: by zero | line 7 | so far
#include <stdio.h>
int main(void) {
    int n;
    scanf("%d", &n);
    printf("so far");
    n = 7 / (n - n);
}
