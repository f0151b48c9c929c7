int add(int a, int b) { return 0; }
int main(void) {}
