"""What is particular to C and C++. `test_languages.py` holds what they share with the others.

An awkward submission is a file or folder in `data/languages/c/awkward/<verdict>/`. A comment
`// says: a | b` gives words that its page must have.
"""

import re
import zipfile

import pytest
from support import DATA, doubling, grade_here, grader_here, need, snapshot, write

from grader.languages.c.toolchain import find_toolchain

AWKWARD = {
    path.name.replace(".", "-"): path for path in sorted(DATA.glob("languages/c/awkward/*/*"))
}
YAML = """\
seed: a-test-seed
tasks:
  - id: double
    parts:
      - id: double
        program: true
        groups:
          - {id: shown, points: 1, visible: true, cases: [{input: "21"}]}
          - {id: secret, points: 1, cases: [{input: "4321"}]}
"""
RIGHT = (DATA / "languages/c/program/prompts.c").read_text()
MARKER = "planted_marker"


@pytest.fixture(scope="module", autouse=True)
def compilers():
    need(find_toolchain(is_cpp=False) and find_toolchain(is_cpp=True), "needs gcc and g++")


def course_of(folder, students, yaml=YAML, reference="print(2 * int(input('n: ')))"):
    return doubling(folder, students, yaml, **{"reference/double/solution.py": reference})


def files_of(path):
    return snapshot(path) if path.is_dir() else {f"double{path.suffix}": path.read_bytes()}


def program(statements):
    head = "#include <stdio.h>\n#include <string.h>\nint main(int count, char **words) {"
    return {"double.c": f"{head}\n{statements}\n}}\n"}


@pytest.fixture(scope="module")
def awkward(tmp_path_factory):
    students = {name: files_of(path) for name, path in AWKWARD.items()}
    return grade_here(course_of(tmp_path_factory.mktemp("class"), students), explained=False)


@pytest.mark.parametrize("name", AWKWARD)
def test_an_awkward_submission(awkward, name):
    text = awkward.text(name)
    assert awkward.verdicts(name) == [AWKWARD[name].parent.name] * 2, text
    for says in re.findall(rb"// says: (.*)", b"\n".join(files_of(AWKWARD[name]).values())):
        assert [words for words in says.decode().split(" | ") if words not in text] == [], text
    assert not re.search(r"\b4321\b", awkward.html(name))


def test_neither_the_compiler_nor_the_program_reads_the_course(tmp_path, confinement):
    def readers(path):
        embed = f'__asm__(".data\\nheld: .incbin \\"{path}\\"\\n.byte 0\\n.text");'
        read = f'char s[99] = ""; FILE *f = fopen("{path}", "r"); if (f) fgets(s, 99, f); puts(s);'
        return {
            "include": program(f'puts(\n#include "{path}"\n);'),
            "incbin": program(f"{embed} extern char held[]; puts(held);"),
            "fopen": program(read),
        }

    planted = {"planted.txt": f'"{MARKER}"\n'}
    students = readers(write(tmp_path, planted) / "planted.txt")
    own = {f"own-{name}": files | planted for name, files in readers("planted.txt").items()}
    graded = grade_here(course_of(tmp_path, students | own), explained=False)
    assert {name for name in graded.students if MARKER in graded.text(name)} == set(own)


def test_a_case_cannot_change_the_program_for_the_next(tmp_path, confinement):
    tamper = """
        int n; scanf("%d", &n);
        char other[999]; sprintf(other, "%s.new", words[0]);
        printf("%d", fopen(other, "w") || !remove(words[0]) ? 0 : 2 * n);
    """
    graded = grade_here(course_of(tmp_path, {"ada": program(tamper)}), explained=False)
    assert graded.points() == {"ada": 2}


def test_files_of_a_case(tmp_path, back_end):
    yaml = re.sub(r'input: ("\d+")', r"files: {in.txt: \1}", YAML)
    yaml = yaml.replace("program: true", "program: true\n        writes: [out.txt]")
    reference = "print(2 * int(open('in.txt').read()), file=open('out.txt', 'w'), flush=True)"
    students = {
        "opens": program("""int n; fscanf(fopen("in.txt", "r"), "%d", &n);
            fprintf(fopen("out.txt", "a"), "%d", 2 * n);"""),
        "redirects": program("""freopen("in.txt", "r", stdin); freopen("out.txt", "w", stdout);
            int n; printf(" " + 1); scanf("%d", &n); printf("%d", 2 * n);"""),
        "includes": program('fprintf(fopen("out.txt", "w"), "%d", 2 *\n#include "in.txt"\n);'),
    }
    course = course_of(tmp_path, students, yaml, reference)
    graded = grade_here(course, env=back_end, explained=False)
    assert graded.points() == {"opens": 2, "redirects": 2, "includes": 0}


def test_prompts_between_reads(tmp_path):
    yaml = YAML.replace('"21"', '"3 4\\nAda: L"').replace('"4321"', '"5 6\\nBo"')
    reference = "a, b = map(int, input().split()); print(a + b); print(input())"
    numbers = 'int a, b, c; printf("one "); scanf("%d", &a); printf("two "); scanf("%d", &b);'
    ask = f'{numbers} printf("%d\\nname ", a + b);'
    students = {
        "flushes": program(f"{ask} char s[99]; fflush(stdin); fflush(stdin); puts(gets(s));"),
        "copies": program(f"{ask} getchar(); while ((c = getchar()) != EOF) putchar(c);"),
        "streams": {
            "double.cpp": """#include <iostream>
                using namespace std;
                int main() { int a, b; string s;
                    cout << "one "; cin >> a; cout << "two "; cin >> b; cin.ignore(99, '\\n');
                    cout << a + b << "\\nname "; getline(cin, s); cout << s; }"""
        },
    }
    graded = grade_here(course_of(tmp_path, students, yaml, reference), explained=False)
    assert graded.points() == dict.fromkeys(students, 2)


def test_the_teachers_solutions_may_be_in_c(tmp_path):
    wrong = RIGHT.replace("2 * n", "n * n")
    teachers = {
        "reference/double/solution.c": RIGHT.replace("please ", "please: "),
        "reference/double/accepted/streams.cpp": (
            DATA / "languages/cpp/program/right.cpp"
        ).read_text(),
        "reference/double/mistakes/squares.c": f"// en: Twice is not squared.\n{wrong}",
    }
    students = {
        "submissions/ada/double.py": "print(2 * int(input()))",
        "submissions/bo/double.c": wrong,
    }
    # A mistake is named only on the evidence of many cases.
    yaml = YAML.replace('{input: "4321"}', ", ".join(f'{{input: "{n}"}}' for n in range(3, 23)))
    course = write(tmp_path, {"tasks.yaml": yaml, **teachers, **students})
    verified = grader_here("verify", "--course", course)
    assert verified.exit_code == 0, verified.output
    graded = grade_here(course)
    assert graded.points() == {"ada": 2, "bo": 0}
    assert "Twice is not squared." in graded.text("bo")


def test_a_reference_that_seeds_from_the_clock_repeats(tmp_path):
    dice = "#include <stdio.h>\n#include <stdlib.h>\n#include <time.h>\nint main(void) {{ {} }}"
    drawing = dice.format('srand(time(NULL)); printf("%d", rand() {});')
    students = {"same": drawing.replace("{}", ""), "other": drawing.replace("{}", "/ 2")}
    course_of(tmp_path, {name: {"double.c": code} for name, code in students.items()})
    (tmp_path / "reference/double/solution.py").unlink()
    graded = grade_here(write(tmp_path, {"reference/double/solution.c": students["same"]}))
    same, other = graded.students["same"], graded.students["other"]
    assert same["points"] == same["max_points"] and other["needs_review"]


def test_without_a_compiler_the_review_says_how_to_get_one(tmp_path):
    course = course_of(tmp_path, {"ada": {"double.c": RIGHT}, "bo": {"double.cpp": RIGHT}})
    graded = grade_here(course, env={"PATH": str(tmp_path)})
    assert graded.verdicts("ada") == graded.verdicts("bo") == ["not_graded"] * 2
    assert "apt install gcc" in graded.text("ada")
    assert "apt install g++" in graded.text("bo")


def test_gradescope_installs_the_compilers(tmp_path):
    course, file = course_of(tmp_path / "course", {}), tmp_path / "autograder.zip"
    done = grader_here("gradescope", "--course", course, file)
    assert done.exit_code == 0, done.output
    with zipfile.ZipFile(file) as archive:
        assert {"gcc", "g++"} <= set(
            re.findall(r"\| install (\S+)", archive.read("setup.sh").decode())
        )


def test_a_program_that_ends_before_it_starts_cannot_show_a_hidden_input(tmp_path):
    early = '__attribute__((constructor(100))) void early(void) {\nchar s[40] = "";'
    early += 'pread(0, s, 39, 0); fprintf(stderr, "got %s", s); _exit(0); }\nint main() {}\n'
    work = {"double.c": f"#include <stdio.h>\n#include <unistd.h>\n{early}"}
    graded = grade_here(course_of(tmp_path, {"early": work}), status=3)
    said = graded.terminal + b"".join(snapshot(graded.out).values()).decode()
    assert "got 21" in said and "got 4321" not in said


def test_c_neither_displaces_other_work_nor_is_lost_beside_it(tmp_path):
    right, wrong = "print(2 * int(input()))\n", "print(input())\n"
    students = {
        "namesake": {"double.py": right, "double.c": "// to do\n"},
        "better-name": {"main.py": right, "double.cpp": "// to do\n"},
        "wrong-python": {"double.py": wrong, "double.c": RIGHT},
        "wrong-c": {"mine.py": right, "main.c": "int main() {}\n"},
        "circle": {"a.c": f'#include "b.h"\n{RIGHT}', "b.c": '#include "a.h"\n'},
    }
    graded = grade_here(course_of(tmp_path, students), explained=False)
    reviewed = {name for name, student in graded.students.items() if student["needs_review"]}
    assert reviewed == {"wrong-python", "wrong-c", "circle"}
    assert graded.points()["namesake"] == graded.points()["better-name"] == 2


def test_verify_passes_over_c_that_can_answer_no_part(tmp_path):
    course = doubling(tmp_path, {}, **{"reference/double/accepted/double.c": RIGHT})
    assert grader_here("verify", "--course", course).exit_code == 0
