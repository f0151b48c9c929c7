#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int n;
    char line[80];
    printf("Your number, please ");
    gets(line);
    n = atoi(line);
    printf("%d\n", 2 * n);
}
