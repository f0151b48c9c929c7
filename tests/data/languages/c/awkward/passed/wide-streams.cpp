#include <iostream>
int main() {
    int n;
    std::wcout << L"n: ";
    std::wcin >> n;
    std::wcout << 2 * n;
}
