

int half(int n) {
    return 7 / n;
}
