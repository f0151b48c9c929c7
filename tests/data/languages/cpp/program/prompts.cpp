#include <iostream>
using namespace std;
int main() {
    int n;
    cout << "Your number, please ";
    cin >> n;
    cout << 2 * n << endl;
}
