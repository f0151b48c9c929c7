#include <iostream>
using namespace std;
int main() {
    int n;
    char line[80];
    cout << "Your number, please ";
    gets(line);
    n = atoi(line);
    cout << 2 * n << endl;
}
