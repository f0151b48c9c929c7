#include <iostream>
#include <string>
using namespace std;
int main() {
    int n;
    string line;
    cout << "Your number, please ";
    getline(cin, line);
    n = stoi(line);
    cout << 2 * n << endl;
}
