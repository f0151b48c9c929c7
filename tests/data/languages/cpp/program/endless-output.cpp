#include <iostream>
int main() { int n; std::cin >> n;
for (int i = 0; i < 1000000; i++) std::cout << std::string(1000, 'x') << '\n';
std::cout << 2 * n << std::endl; }
