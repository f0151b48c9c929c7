#include <iostream>
using namespace std;
int main() {
    int n;
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cout << "Your number, please ";
    cin >> n;
    cout << 2 * n;
}
