// Sends `std::cin` through `console.c`, and tells `crashes.py` of an exception that nothing caught.
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <exception>
#include <iostream>
#include <typeinfo>

extern "C" int grader_next(FILE *stream);
extern "C" int grader_peek(void);
extern "C" void grader_mark(FILE *stream);

// Streams with buffers of their own would lose the order of prompts and reads.
bool std::ios_base::sync_with_stdio(bool) { return true; }

namespace {

class Keyboard : public std::streambuf {
    int last = EOF;

    int underflow() override { return grader_peek(); }

    int uflow() override { return last = grader_next(stdin); }

    int sync() override { return std::fflush(stdin); }

    int pbackfail(int character) override {
        return std::ungetc(character == EOF ? last : character, stdin);
    }
};

// `std::wcin` flushes the stream that it is tied to before each read.
class WideMark : public std::wstreambuf {
    int sync() override { return grader_mark(stdin), 0; }
};

void on_uncaught() {
    if (const std::type_info *type = abi::__cxa_current_exception_type()) {
        const char *name = abi::__cxa_demangle(type->name(), nullptr, nullptr, nullptr);
        std::fprintf(stderr, "\036thrown %s", name ? name : type->name());
        try {
            throw;
        } catch (const std::exception &error) {
            std::fprintf(stderr, ": %s", error.what());
        } catch (...) {
        }
        std::fputc('\n', stderr);
    }
    std::abort();
}

__attribute__((constructor(103))) void set_up() {
    static std::ios_base::Init streams;
    std::cin.rdbuf(new Keyboard);
    std::cin.tie(nullptr);  // Or each read would write its mark out alone.
    std::wcin.tie(new std::wostream(new WideMark));
    std::set_terminate(on_uncaught);
}

}  // namespace
