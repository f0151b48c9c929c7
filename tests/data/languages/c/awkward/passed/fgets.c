#include <stdio.h>
int main(void) {
    int n;
    char line[80];
    puts("Your number, please");
    fgets(line, 80, stdin);
    sscanf(line, "%d", &n);
    printf("%d\n", 2 * n);
}
