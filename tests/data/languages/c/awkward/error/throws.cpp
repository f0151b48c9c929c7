// says: nothing caught | line 7
#include <iostream>
using namespace std;
int main() {
    int n;
    cin >> n;
    throw n;
}
