// says: freed twice | line 7
#include <stdlib.h>
int main(void) {
    int n;
    char *p = malloc(8);
    free(p);
    free(p);
}
