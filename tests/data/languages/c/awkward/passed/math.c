#include <stdio.h>
#include <math.h>
int main(void) {
    int n;
    scanf("%d", &n);
    printf("%.0f", exp(log(n)) * pow(2, cos(M_PI * 2 * n)));
}
