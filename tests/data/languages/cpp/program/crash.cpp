#include <iostream>
int main() { int n; std::cin >> n;
n = *(int *)nullptr;
std::cout << 2 * n << std::endl; }
