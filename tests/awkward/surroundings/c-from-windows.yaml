parts: [{id: work, program: true, writes: [out.txt], groups: [{id: cases, visible: true, cases: [{input: "1\n5", files: {in.txt: "2"}}]}]}]
solution: |
  input()
  open("out.txt", "w").write(f"{open('in.txt').read().strip()},{input()}")
students:
  capitals:
    expect: full
    files:
      work.c: |
        #include <locale.h>
        #include <stdio.h>
        int main(void) {
            int n = 0, m = 0;
            scanf("%d", &m); rewind(stdin); scanf("%d", &m);
            FILE *in = fopen("In.TXT", "r"), *out = fopen("OUT.txt", "w");
            if (in) fscanf(in, "%d", &n);
            fprintf(out, "%d,%d", n, m);
        }
  drive:
    expect: full
    files:
      work.c: |
        #include <locale.h>
        #include <stdio.h>
        int main(void) {
            int n = 0, m = 0;
            scanf("%d", &m); rewind(stdin); scanf("%d", &m);
            FILE *in = fopen("C:\\Ada\\in.txt", "r"), *out = fopen("D:/Ada/out.txt", "w");
            if (in) fscanf(in, "%d", &n);
            fprintf(out, "%d,%d", n, m);
        }
  other-file:
    expect: zero
    files:
      work.c: |
        #include <locale.h>
        #include <stdio.h>
        int main(void) {
            int n = 0, m = 0;
            scanf("%d", &m); rewind(stdin); scanf("%d", &m);
            FILE *in = fopen("input.txt", "r"), *out = fopen("out.txt", "w");
            if (in) fscanf(in, "%d", &n);
            fprintf(out, "%d,%d", n, m);
        }
  locale:
    expect: review
    files:
      work.c: |
        #include <locale.h>
        #include <stdio.h>
        int main(void) {
            setlocale(LC_ALL, "");
            fprintf(fopen("out.txt", "w"), "%.1f", 2.5);
        }
  streams:
    expect: full
    files:
      work.cpp: |
        #include <fstream>
        int main() {
            int n;
            std::ifstream("C:\\IN.txt") >> n;
            std::ofstream("Out.txt") << n << ",5";
        }
