"""One set of behaviours, for every language and back end. `test_behaviour.py` goes on in Python."""

import re
from functools import cache

import pytest
from support import BACK_ENDS, DOUBLE_YAML, doubling, grade_here, java_after, right_after

# The second hidden case would meet whatever the first one left.
YAML = DOUBLE_YAML.replace(
    "id: double\n        groups", "id: double\n        function: twice\n        groups"
)
YAML = YAML.replace("[{args: [4321]}]", "[{args: [4321]}, {args: [7]}]")
LOOP = "for (long end = System.nanoTime() + 20_000_000_000L; System.nanoTime() < end; )"
# name: (Python, Java, the verdict of every case, words on the page)
BEHAVIOURS = {
    "right": ("print('hel' + 'lo ä')", 'System.out.println("hel" + "lo ä");', "passed", "hello ä"),
    "wrong": ("n += 1", "n++;", "wrong_answer", "not the expected one"),
    "crash": ("[][n]", "n = (new int[0])[n];", "error", "a position"),
    "syntax": ("n n", "n n", "compile_error", ", line 3"),
    "pasted": ("n = “1”", "n = “1”;", "compile_error", "left double quotation mark"),
    "endless": ("while time.process_time() < 20: pass", LOOP + "{}", "timeout", "more than 0.4 s"),
    "exit": ("os._exit(0)", "System.exit(0);", "error", "ended before"),
    "recursion": ("twice(n)", "twice(n);", "error", "recursion went too deep"),
    "hog": (
        "kept = [b'x' * 1_000_000 + bytes([i % 256]) for i in range(1500)]",
        "var kept = new ArrayList<byte[]>(); for (int i = 0; i < 1500; i++) kept.add(new byte[1 << 20]);",
        "memory_limit",
        "more than 64 MiB",
    ),
    "endless-output": (
        "for _ in range(10**6): print('x' * 1000)",
        LOOP + 'System.out.println("x".repeat(1000));',
        "output_limit",
        "printed so much",
    ),
    "chatty": (
        "for _ in range(2000): print('x' * 10_000)",
        'for (int i = 0; i < 2000; i++) System.out.println("x".repeat(10_000));',
        "passed",
        "[...]",
    ),
    "asks-for-input": ("input()", "new Scanner(System.in).nextLine();", "error", "more input than"),
    "fresh-state": (
        "twice.calls = getattr(twice, 'calls', 0) + 1; assert twice.calls == 1",
        "if (++calls > 1) n = 0;",
        "passed",
        "",
    ),
    "fresh-settings": (
        "assert 'seen' not in os.environ; os.environ['seen'] = '1'",
        'if (System.setProperty("seen", "1") != null) n = 0;',
        "passed",
        "",
    ),
    "fresh-files": (
        "open('seen', 'x').close()",
        'if (!new File("seen").createNewFile()) n = 0;',
        "passed",
        "",
    ),
    "leaves-a-thread": (
        "import threading; threading.Thread(target=time.sleep, args=(9,)).start()",
        "new Thread(() -> { " + LOOP + "{} }).start();",
        "passed",
        "",
    ),
    "temporary-file": (
        "import tempfile; tempfile.TemporaryFile().write(b'x')",
        'Files.writeString(Files.createTempFile("a", "b"), "x");',
        "passed",
        "",
    ),
}


# The compiler and the code inside the JVM decide these, whichever back end started them.
INSIDE_THE_JVM = (
    "wrong", "syntax", "pasted", "recursion", "chatty", "asks-for-input", "fresh-state", "fresh-settings",
)  # fmt: skip
CLASSES = {
    ("Python", "confined"): list(BEHAVIOURS),
    # `test_behaviour.py` stops three endless loops there, with a shorter limit.
    ("Python", "portable"): [name for name in BEHAVIOURS if name != "endless"],
    ("Java", "confined"): list(BEHAVIOURS),
    ("Java", "portable"): [name for name in BEHAVIOURS if name not in INSIDE_THE_JVM],
}


@pytest.fixture(scope="module")
def grade_class(request, tmp_path_factory):
    @cache
    def graded(language, machine):
        names = CLASSES[language, machine]
        if machine == "confined":
            request.getfixturevalue("confinement")
        if language == "Java":
            request.getfixturevalue("jdk")
            students = {name: java_after(BEHAVIOURS[name][1]) for name in names}
        else:
            students = {
                name: right_after(BEHAVIOURS[name][0]).replace("double", "twice") for name in names
            }
        reference = {"reference/double/solution.py": "def twice(n): return 2 * n"}
        course = doubling(tmp_path_factory.mktemp("class"), students, YAML, **reference)
        return grade_here(course, env=BACK_ENDS[machine], explained=False)

    return graded


@pytest.mark.parametrize(
    ("language", "machine", "student"), [(*key, name) for key in CLASSES for name in CLASSES[key]]
)
def test_verdict_and_explanation(grade_class, language, machine, student):
    graded = grade_class(language, machine)
    _, _, verdict, words = BEHAVIOURS[student]
    assert graded.verdicts(student) == [verdict] * 3, graded.text(student)
    assert words in graded.text(student)
    assert "4321" not in graded.html(student)


@pytest.mark.parametrize(("language", "machine"), CLASSES)
def test_a_trace_shows_only_the_students_line(grade_class, language, machine):
    graded = grade_class(language, machine)
    traces = re.findall(r'class="trace".*?</pre>', graded.html("crash"), re.DOTALL)
    assert {trace.count(", line ") for trace in traces} == {1}
    assert ", line 3" in graded.text("crash")
