#include <iostream>
int main() { int n; std::cin >> n;
n = “1”;
std::cout << 2 * n << std::endl; }
