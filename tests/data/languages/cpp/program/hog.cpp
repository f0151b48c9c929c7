#include <iostream>
int main() { int n; std::cin >> n;
for (int i = 0; i < 1500; i++) new std::string(1 << 20, 'x');
std::cout << 2 * n << std::endl; }
