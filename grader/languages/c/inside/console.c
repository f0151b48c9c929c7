/* Makes standard input and output behave like a terminal's, and marks where the program reads.
 * Random numbers repeat from run to run.
 *
 * Each function here stands in for the library's, and is weak: a student's own `getline` wins.
 * <stdio.h> renames some of them, so each gets its symbol by a label.
 */
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#include <dlfcn.h>
#include <locale.h>
#include <signal.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

#define READ_MARK '\x1f'
#define TEXT(name) #name
#define SYMBOL(prefix, name) TEXT(prefix) name
#define STAND_IN(type, name, parameters)                                                           \
    type grader_##name parameters __asm__(SYMBOL(__USER_LABEL_PREFIX__, #name))                    \
        __attribute__((weak));                                                                     \
    type grader_##name parameters
/* Declares `real` as the library's function `name`, which has the type of `like`. */
#define REAL(like, name)                                                                           \
    static __typeof__(&like) real;                                                                 \
    if (!real) real = (__typeof__(&like))dlsym(RTLD_NEXT, #name)

void grader_tell(const char *words);

static int is_redirected;
static int is_within_line;

__attribute__((constructor(102))) static void set_up(void) {
    static char buffer[1 << 16];
    if (!getenv("GRADER_SHOWS_ERRORS")) {
        setvbuf(stdout, buffer, _IOLBF, sizeof buffer);
        return;
    }
    REAL(dup2, dup2);
    real(STDOUT_FILENO, STDERR_FILENO);
    setvbuf(stdout, NULL, _IONBF, 0); /* Or the two streams would lose their order. */
}

void grader_mark(FILE *stream) {
    static int prompt_flushes = 1000; /* A killed program loses its buffer, but flushing is slow. */
    if (stream != stdin || is_redirected) return;
    is_within_line = 0;
    int width = fwide(stdout, 0);
    if (width > 0) fputwc(READ_MARK, stdout);
    if (width < 0) putc(READ_MARK, stdout);
    /* Nothing is printed yet, and the stream must stay free to become a wide one. */
    static int has_read;
    if (width == 0 && !has_read) has_read = write(STDOUT_FILENO, &(char){READ_MARK}, 1) == 1;
    if (prompt_flushes > 0 && prompt_flushes--) fflush(stdout);
}

/* "Press Enter" would wait for ever at the end of the input, where Python raises EOFError. */
static void ran_dry(void) {
    static int reads;
    if (++reads < 10000) return;
    fflush(stdout);
    grader_tell("\036crash EOFError\n");
    signal(SIGABRT, SIG_DFL);
    abort();
}

/* A loop that copies its input asks nothing between the characters of a line. */
int grader_next(FILE *stream) {
    REAL(fgetc, fgetc);
    if (stream != stdin) return real(stream);
    if (!is_within_line) grader_mark(stream);
    int next = real(stream);
    is_within_line = next != '\n';
    if (next == EOF) ran_dry();
    return next;
}

int grader_peek(void) {
    REAL(fgetc, fgetc);
    grader_mark(stdin);
    return ungetc(real(stdin), stdin);
}

STAND_IN(int, getchar, (void)) { return grader_next(stdin); }
STAND_IN(int, getc, (FILE *stream)) { return grader_next(stream); }
STAND_IN(int, fgetc, (FILE *stream)) { return grader_next(stream); }

#define SCAN(name, parameters, stream, scanner)                                                    \
    STAND_IN(int, name, parameters) {                                                              \
        REAL(vfscanf, scanner);                                                                    \
        va_list arguments;                                                                         \
        va_start(arguments, format);                                                               \
        grader_mark(stream);                                                                       \
        int count = real(stream, format, arguments);                                               \
        va_end(arguments);                                                                         \
        return count;                                                                              \
    }
#define SCANNERS(prefix)                                                                           \
    SCAN(prefix##scanf, (const char *format, ...), stdin, prefix##vfscanf)                         \
    SCAN(prefix##fscanf, (FILE *stream, const char *format, ...), stream, prefix##vfscanf)
SCANNERS()
SCANNERS(__isoc99_)
SCANNERS(__isoc23_)

#define MARKED(type, name, parameters, arguments, stream)                                          \
    STAND_IN(type, name, parameters) {                                                             \
        REAL(grader_##name, name);                                                                 \
        grader_mark(stream);                                                                       \
        return real arguments;                                                                     \
    }
MARKED(char *, gets, (char *text), (text), stdin)
MARKED(char *, fgets, (char *text, int size, FILE *from), (text, size, from), from)
MARKED(size_t, fread, (void *to, size_t size, size_t n, FILE *from), (to, size, n, from), from)
MARKED(ssize_t, getline, (char **to, size_t *size, FILE *from), (to, size, from), from)
MARKED(ssize_t, getdelim, (char **to, size_t *n, int end, FILE *from), (to, n, end, from), from)

STAND_IN(ssize_t, read, (int from, void *to, size_t size)) {
    REAL(read, read);
    if (from == STDIN_FILENO && !is_redirected) {
        putc(READ_MARK, stdout);
        fflush(stdout);
    }
    return real(from, to, size);
}

STAND_IN(FILE *, freopen, (const char *path, const char *mode, FILE *stream)) {
    REAL(freopen, freopen);
    is_redirected |= path && (stream == stdin || stream == stdout);
    return real(path, mode, stream);
}

/* On Windows, `fflush(stdin)` drops the line break that `scanf` has left. */
STAND_IN(int, fflush, (FILE *stream)) {
    REAL(fflush, fflush);
    if (stream != stdin) return real(stream);
    char around[80] = "";
    long position = ftell(stdin);
    if (position > 0 && pread(fileno(stdin), around, sizeof around - 1, position - 1) > 0) {
        size_t blanks = strspn(around + 1, " \t");
        if (around[0] != '\n' && around[1 + blanks] == '\n') fseek(stdin, blanks + 1, SEEK_CUR);
    }
    is_within_line = 0;
    return 0;
}

/* A keyboard cannot be rewound. On Windows, this too drops the rest of the line. */
STAND_IN(void, rewind, (FILE *stream)) {
    REAL(grader_rewind, rewind);
    if (stream != stdin || is_redirected) real(stream);
    else clearerr(stream), grader_fflush(stream);
}

/* No locale here is sure to write 1,5. */
STAND_IN(char *, setlocale, (int category, const char *name)) {
    REAL(grader_setlocale, setlocale);
    int sets_numbers = name && strcmp(name, "C") && (category == LC_ALL || category == LC_NUMERIC);
    if (sets_numbers && getenv("GRADER_COMMA")) grader_tell("\036locale\n");
    return real(category, name);
}

/* Returns the case's file that a path means on Windows, or else the path. */
static const char *meant(const char *path, const char *mode) {
    static _Thread_local char name[4096];
    REAL(access, access);
    const char *names = getenv(mode[0] == 'r' ? "GRADER_READS" : "GRADER_WRITES");
    if (!path || !names || strlen(path) >= sizeof name || !real(path, F_OK)) return path;
    const char *last = path;
    for (const char *at = path; *at; at++)
        if (*at == '/' || *at == '\\') last = at + 1;
    snprintf(name, sizeof name, "%.*s", (int)(last - path), path);
    if (last > path && strcmp(name, "./") && !real(name, F_OK)) return path; /* Its folder is here. */
    for (size_t size; (size = strcspn(names, "/")); names += size + 1) {
        if (size != strlen(last) || strncasecmp(names, last, size)) continue;
        snprintf(name, sizeof name, "%.*s", (int)size, names);
        if (strcmp(name, path)) grader_tell("\036found\n");
        return name;
    }
    return path;
}

#define OPENER(name)                                                                               \
    STAND_IN(FILE *, name, (const char *path, const char *mode)) {                                 \
        REAL(grader_##name, name);                                                                 \
        return real(meant(path, mode), mode);                                                      \
    }
OPENER(fopen)
OPENER(fopen64) /* The streams of C++ use this one. */

/* Waiting for a key is a read, and clearing the screen prints nothing that counts. */
STAND_IN(int, system, (const char *command)) {
    REAL(grader_system, system);
    if (command && !strncasecmp(command, "pause", 5)) {
        grader_mark(stdin);
        return 0;
    }
    if (command && (!strcasecmp(command, "cls") || !strcmp(command, "clear"))) return 0;
    return real(command);
}

static unsigned setting(const char *name) {
    const char *text = getenv(name);
    return text ? strtoul(text, NULL, 10) : 0;
}

static int has_seed;

/* A seed from the clock asks for any numbers, and gets those of the case. */
STAND_IN(void, srand, (unsigned seed)) {
    REAL(grader_srand, srand);
    has_seed = 1;
    real((unsigned)time(NULL) - seed < 3600 ? setting("GRADER_SEED") : seed);
}

/* Without `srand` the seed is 1, as the standard says, unless other numbers are asked for. */
STAND_IN(int, rand, (void)) {
    REAL(grader_rand, rand);
    static int has_drawn;
    if (!has_seed) grader_srand(1 + setting("GRADER_LUCK"));
    if (!has_drawn) grader_tell("\036drew\n");
    has_drawn = 1;
    return real();
}
