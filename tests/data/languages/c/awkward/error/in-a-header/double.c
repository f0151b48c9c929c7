// says: by zero | util.h, line 4 | double.c, line 5
#include "util.h"
int main(void) {
    int n;
    half(0);
}
