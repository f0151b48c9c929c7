#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    if (argc != 3) return 2;
    FILE *file = fopen(argv[2], "r");
    if (!file) return 1;
    char line[200];
    for (int left = atoi(argv[1]); left > 0 && fgets(line, sizeof line, file); left--) fputs(line, stdout);
    return 0;
}
