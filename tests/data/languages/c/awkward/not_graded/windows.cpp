// says: not final | includes windows.h
#include <windows.h>
#include <iostream>
using namespace std;
int main() {
    int n;
    cin >> n;
    cout << 2 * n << endl;
}
