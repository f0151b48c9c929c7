#include <iostream>
using namespace std;
int main() {
    int n;
    cin >> n;
    vector<int> all(n, 2);
    sort(all.begin(), all.end());
    cout << (int)sqrt(4.0 * n * n) + strlen("");
}
