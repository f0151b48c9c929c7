#include <iostream>
using namespace std;
int count;
void main() {
    cin >> count;
    cout << 2 * count;
}
