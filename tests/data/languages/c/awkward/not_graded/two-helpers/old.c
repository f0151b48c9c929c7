int twice(int n) { return 3 * n; }
