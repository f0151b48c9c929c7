// says: stack overflow
int main(void) {
    int n;
    int all[20000000];
    all[0] = 1;
}
