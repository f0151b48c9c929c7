main() {
    int n;
    scanf("%d", &n);
    printf("%d\n", (int)round(sqrt(4.0 * n * n)));
}
