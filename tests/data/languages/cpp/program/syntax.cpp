#include <iostream>
int main() { int n; std::cin >> n;
n n;
std::cout << 2 * n << std::endl; }
