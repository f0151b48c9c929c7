// says: stack overflow | line 2
int down(int n) { return n ? 1 + down(n - 1) : 0; }
int main(void) {
    int n;
    down(100000000);
}
