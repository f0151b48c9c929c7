// says: line 8
#include <algorithm>
#include <list>
using namespace std;
int main() {
    int n;
    list<int> all;
    sort(all.begin(), all.end());
}
