"""How the errors of C and C++ are put to a student."""

import re

from grader.execution.reply import Failure
from grader.languages.protocol import Voice, pasted_character
from grader.reasons import Cause, Reason, because

_COMMON = (
    ("Abort", r"Assertion", "error_failed_assert"),
    ("Abort", r"free\(\)|double free|alloc|corrupt|munmap_chunk|smashing", "error_damaged_memory"),
    ("UncaughtException", r"^std::\w+: sto[a-z]+$", "error_text_is_no_number"),
    ("UncaughtException", r"^std::out_of_range", "error_out_of_range"),
)
_FAMILIES = {"DivisionByZero": "arithmetic", "StackOverflow": "recursion"}
_PASTED = re.compile(r"extended character (.)|<U\+(\w{4,5})>")
# The libraries of Windows and BSD have these, so the code may well compile for its author.
_FOREIGN = re.compile(
    r"[‘'`]((?:\w*scanf|\w*printf|gets|fopen|str\w+|mem\w+|localtime|_itoa)_s|errno_t|__int64"
    r"|_?(?:getche?|kbhit|itoa|ltoa|strrev|strlwr|strupr|strn?icmp|strcmpi|flushall)|_strdup"
    r"|Sleep|clrscr|fpurge|strlcpy|strlcat|arc4random\w*|(?<=`)(?:min|max))[’']"
)
_UNKNOWN = re.compile(r"undeclared|not declared|undefined|unknown type|does not name a type")


class CVoice(Voice):
    common_errors = _COMMON
    families = _FAMILIES

    def uncompiled(self, failure: Failure) -> Reason:
        is_unknown = _UNKNOWN.search(failure.text)
        if failure.module:
            return because(Cause.MISSING_MODULE, "c_missing_header", name=failure.module)
        if is_unknown and (foreign := _FOREIGN.search(failure.text)):
            return because(Cause.UNSUPPORTED, "c_foreign_name", name=foreign[1])
        if "SeveralFiles" in failure.types:
            return because(Cause.SEVERAL_FILES, "c_several_files", files=failure.text)
        if pasted := _PASTED.search(failure.text):
            return pasted_character(pasted[2] or f"{ord(pasted[1]):04x}")
        if "LinkError" in failure.types:
            key = "c_undefined" if is_unknown else "c_unlinked"
        else:
            key = "c_unknown_name" if is_unknown else "c_uncompiled"
        return because(Cause.NOT_COMPILED, key)
