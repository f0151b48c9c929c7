// says: memory was damaged | line 8
#include <stdlib.h>
#include <string.h>
int main(void) {
    int n;
    char *p = malloc(8);
    memset(p, 255, 99);
    p = malloc(5000);
}
