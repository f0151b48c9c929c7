#include "util.h"
int add(int, int);
int twice(int n) { return add(n, n); }
