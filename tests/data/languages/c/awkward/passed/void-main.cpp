#include <iostream>
using namespace std;
void main() {
    int n;
    cin >> n;
    cout << 2 * n << endl;
}
