// says: a position or key | line 7 | std::out_of_range
#include <iostream>
using namespace std;
int main() {
    int n;
    cin >> n;
    string().at(n);
}
