// says: name is unknown | line 6
#include <iostream>
using namespace std;
int main() {
    int n;
    cin >> m;
}
