#include <stdio.h>
int fork, read, dup;
int getline(void) { int n; scanf("%d", &n); return n; }
void write(int n) { printf("%d\n", 2 * n); }
int main(void) {
    int n;
    printf("Your number, please ");
    n = getline();
    write(n);
}
