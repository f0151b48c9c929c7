// says: was aborted | line 5
#include <stdlib.h>
int main(void) {
    int n;
    abort();
}
