int all[2000000000];
int main(void) {
    int n;
    all[1] = 1;
}
