#include <iostream>
int main() { int n; std::cin >> n;
for (long i = 0; i < 10000000000; i++) {}
std::cout << 2 * n << std::endl; }
