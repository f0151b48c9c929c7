#include <iostream>
using namespace std;
int size;
int main() {
    cin >> size;
    cout << 2 * size;
}
