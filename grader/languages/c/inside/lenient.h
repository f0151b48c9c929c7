/* Goes before a file that did not compile. It supplies what other compilers give unasked. */

#define __int64 long long

#ifndef GRADER_NO_HEADERS
/* Windows leaves these names free. */
#define index library_index
#define random library_random
#ifndef __cplusplus
#define getline library_getline
#endif
#include <ctype.h>
#include <float.h>
#include <limits.h>
#include <math.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#undef index
#undef random
#undef getline

#ifdef __cplusplus
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <ctime>
#include <functional>
#include <limits>
#include <memory>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

extern "C" char *gets(char *text);
#endif
#endif

#ifdef VOID_MAIN
#define GRADER_TEXT(name) #name
#define GRADER_MAIN(prefix) GRADER_TEXT(prefix) "main"
#define main(...)                                                                                  \
    grader_main(__VA_ARGS__) __asm__(GRADER_MAIN(__USER_LABEL_PREFIX__));                          \
    void grader_main(__VA_ARGS__)
#endif
