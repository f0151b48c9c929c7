"""Outside a member's folder and its registry, no code names a language, a kind or a platform."""

import ast
import re
from functools import cache

import pytest
from support import ROOT

from grader.kinds.registry import KINDS
from grader.languages.registry import LANGUAGES
from grader.platforms.registry import PLATFORMS

PACKAGE = ROOT / "grader"
SAMPLE_COURSE = "course/sample/"
SHORTEST_WORD = 4
"""A shorter name, such as C, is also a letter or a variable. It counts only as a whole string."""
KIND_FLAGS = ("program", "class_name", "manual")


def folder_of(member):
    return type(member).__module__.split(".")[2]


@cache
def words_of(text):
    return re.findall(r"[a-z]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", text).lower())


@cache
def code_of(source):
    return list(nodes_of(source))


def nodes_of(source):
    """Yields each node that is no docstring, with the identifiers, modules or text in it."""
    nodes = list(ast.walk(ast.parse(source)))
    docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
    for node in nodes:
        if isinstance(node, ast.Constant) and node in docstrings:
            continue
        values = [value for _, value in ast.iter_fields(node)]
        values = node.names if isinstance(node, ast.Global | ast.Nonlocal) else values
        texts = [v.decode("latin-1") if isinstance(v, bytes) else v for v in values]
        if isinstance(node, ast.ImportFrom):
            texts = [f"{node.module}.{alias.name}" for alias in node.names]
        texts = [text for text in texts if isinstance(text, str)]
        if texts or isinstance(node, ast.Call | ast.Compare | ast.Match):
            yield node, texts


def mentions(node, texts, names, suffixes=()):
    for text in texts:
        words = words_of(text)
        if any(len(name) >= SHORTEST_WORD and name.lower() in words for name in names):
            return True
        if isinstance(node, ast.Constant) and (text in names or text.lstrip("*") in suffixes):
            return True
    return False


def imports(texts, folder):
    module = "grader." + folder.replace("/", ".")
    return any(f"{text}.".startswith(module) for text in texts)


def language_folder(language):
    return f"languages/{type(language.reader).__module__.split('.')[2]}/"


def telling_ids(language):
    return [language.id] if len(language.id) > 1 else []


def named_languages(path, node, texts):
    for language in LANGUAGES if path != "languages/registry.py" else ():
        # An id of one letter is also an ordinal or a style's class. Its name and suffixes tell.
        folder, names = language_folder(language), (language.name, *telling_ids(language))
        if not path.startswith(folder) and (
            mentions(node, texts, names, language.suffixes) or imports(texts, folder)
        ):
            yield language.name


def named_platforms(path, node, texts):
    for platform in PLATFORMS if path != "platforms/registry.py" else ():
        is_at_home = path.startswith(f"platforms/{platform.name.lower()}/")
        if not is_at_home and mentions(node, texts, [platform.name]):
            yield platform.name


def named_kinds(path, node, texts):
    """Most kinds have everyday names, so this looks for the ways of asking which one a part is."""
    is_guesser = path.startswith("kinds/puzzle/") or path == "kinds/registry.py"
    reads_file_names = path == "grading/names.py"  # Students call their files `puzzle2.py`.
    if not (is_guesser or reads_file_names) and mentions(node, texts, ["puzzle"]):
        yield "puzzle"
    if path.startswith("kinds/"):
        return
    yield from (kind.name for kind in KINDS if imports(texts, f"kinds/{folder_of(kind)}/"))
    if isinstance(node, ast.Compare | ast.Match):
        sides = [node.subject] if isinstance(node, ast.Match) else [node.left, *node.comparators]
        if any(re.search(r"kind(_of)?(\(.*\))?\.name$", ast.unparse(side)) for side in sides):
            yield "a kind's name"
    if (
        isinstance(node, ast.Call)
        and ast.unparse(node.func) in ("isinstance", "type")
        and node.args
    ):
        classes = {type(kind).__name__ for kind in KINDS}
        given, *types = map(ast.unparse, node.args)
        if re.match(r"(kind_of|declared_kind)\(", given) or classes & {
            name for each in types for name in re.findall(r"\w+", each)
        }:
            yield "a kind's class"
    is_flag = isinstance(node, ast.Attribute) and node.attr in KIND_FLAGS
    if is_flag and path != "course/model.py":  # That declares the format of `tasks.yaml`.
        owner = words_of(ast.unparse(node.value))[-1:]
        # A solution has a `program` too.
        if node.attr != "program" or owner in (["part"], ["parts"], ["p"], ["declared"]):
            yield f"part.{node.attr}"


def read_keys(path, node, texts):
    """A message's key only words it. Answer keys and decisions have a `key` too."""
    is_allowed = path.startswith("wording/") or path == "results/store.py"
    is_allowed |= path in ("marks/seen.py", "key/file.py")  # Neither holds a message.
    if isinstance(node, ast.Attribute) and node.attr == "key" and not is_allowed:
        owner = words_of(ast.unparse(node.value))[-1]
        if owner not in ("answers", "material", "stored", "decision") and not (
            isinstance(node.value, ast.Call) and "answers" in words_of(ast.unparse(node.value.func))
        ):
            yield "a message's key"


def offences(rule, path, source):
    return [
        f"{path}:{node.lineno}: {name}"
        for node, texts in code_of(source)
        for name in rule(path, node, texts)
    ]


@pytest.mark.parametrize("rule", [named_languages, named_kinds, named_platforms, read_keys])
def test_the_package_keeps_the_rule(rule):
    files = {file.relative_to(PACKAGE).as_posix(): file for file in PACKAGE.rglob("*.py")}
    found = [
        offence
        for path, file in sorted(files.items())
        if not path.startswith(SAMPLE_COURSE)
        for offence in offences(rule, path, file.read_text("utf-8"))
    ]
    assert "grading/judge.py" in files
    assert not found, "\n".join(found)


PLANTED = [
    (named_languages, "languages/java/x.py", "from grader.languages.java.jdk import find"),
    (named_languages, "languages/java/x.py", "from grader.languages import java"),
    (named_languages, "languages/java/x.py", "def is_java(file): ..."),
    (named_languages, "languages/java/x.py", "class JavaHost: ..."),
    (named_languages, "languages/java/x.py", "run(in_java=True)"),
    (named_languages, "languages/java/x.py", "file.endswith('.java')"),
    (named_languages, "languages/registry.py", "say(f'{count} files in Java')"),
    (named_languages, "languages/python/x.py", "folder.glob('*.py')"),
    (named_platforms, "platforms/moodle/x.py", "results.platform == 'Moodle'"),
    (named_platforms, "platforms/registry.py", "from grader.platforms.canvas import CANVAS"),
    (named_platforms, "platforms/ilias/x.py", "book.ilias_id"),
    (named_kinds, "kinds/registry.py", "from grader.kinds.objects.kind import Objects"),
    (named_kinds, "kinds/registry.py", "from grader.kinds import manual"),
    (named_kinds, "kinds/puzzle/x.py", "is_puzzle = True"),
    (named_kinds, "kinds/x.py", "kind.name == 'program'"),
    (named_kinds, "kinds/x.py", "kind_of(task, part).name in ('manual', 'objects')"),
    (named_kinds, "kinds/x.py", "match kind.name:\n    case 'function': ..."),
    (named_kinds, "kinds/x.py", "isinstance(reading, WholeProgram)"),
    (named_kinds, "kinds/x.py", "type(kind_of(task, part))"),
    (named_kinds, "course/model.py", "part.program"),
    (named_kinds, "course/model.py", "task.parts[0].class_name"),
    (named_kinds, "course/model.py", "each.manual"),
    (read_keys, "wording/x.py", "finding.reason.key == 'too_slow'"),
    (read_keys, "results/store.py", "[each.key for each in notes]"),
]


@pytest.mark.parametrize(("rule", "home", "code"), PLANTED, ids=[each[2] for each in PLANTED])
def test_a_planted_offence_is_caught_except_where_it_belongs(rule, home, code):
    assert offences(rule, "grading/judge.py", code)
    assert not offences(rule, home, code)


@pytest.mark.parametrize("language", LANGUAGES, ids=lambda language: language.name)
def test_each_name_and_suffix_of_a_language_is_caught(language):
    for text in (language.name, *telling_ids(language), *language.suffixes):
        assert offences(named_languages, "grading/judge.py", f"x == {text!r}")


def test_one_member_may_not_name_another():
    assert offences(named_languages, "languages/python/voice.py", "x == 'Java'")
    assert offences(named_platforms, "platforms/canvas/download.py", "x == 'Moodle'")
    assert offences(named_kinds, "kinds/function/kind.py", "x == 'puzzle'")


@pytest.mark.parametrize("rule", [named_languages, named_kinds, named_platforms, read_keys])
def test_comments_docstrings_and_everyday_words_are_free(rule):
    code = '''
"""Java, Moodle and puzzles."""
x = [c for c in solution.program.files]  # As in Python.
"""For Canvas."""
javascript = answers.key, "a c b", file.name == "function"
'''
    assert not offences(rule, "grading/judge.py", code)
