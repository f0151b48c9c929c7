"""Each takes a `Work` in Java and returns it rewritten, or None if it does not apply."""

import re

import tree_sitter_java
from tree_sitter import Language, Parser, Query, QueryCursor

from rewrites import notes_and_backups, other_folder

JAVA = Language(tree_sitter_java.language())
VARIABLES = "result answer total p1 p2 part test data input max sorted sort".split()  # noqa: SIM905
LOCALS = "(local_variable_declaration (variable_declarator name: (identifier) @it))"
METHODS = "(method_declaration body: (_)) @it"


def renaming(work, rng):
    free = [name for name in VARIABLES if not re.search(rf"\b{name}\b", work.code)]
    old = sorted({node.text.decode() for node in _found(work, LOCALS)})
    new = dict(zip(old, rng.sample(free, len(free)), strict=False))
    members = "[(method_invocation name: (_) @it) (field_access field: (_) @it)]"
    others = "[(method_declaration name: (_) @it) (method_reference (identifier) @it)]"
    kept = {node.start_byte for node in (*_found(work, members), *_found(work, others))}
    fields = _found(work, "(field_declaration (variable_declarator name: (_) @it))")
    new = {name: to for name, to in new.items() if all(f.text.decode() != name for f in fields)}
    names = (n for n in _found(work, "(identifier) @it") if n.start_byte not in kept)
    edits = ((n.start_byte, n.end_byte, new.get(n.text.decode(), n.text.decode())) for n in names)
    return _edited(work, edits)


def debug_prints(work, rng):
    """Prints what `main` and the parts' own methods declare, but nothing in a loop."""
    stream, edits = "err" if work.kind == "program" else "out", []
    for method in _entries(work):
        for node in method.child_by_field_name("body").named_children:
            variable = node.child_by_field_name("declarator")
            if variable and variable.child_by_field_name("value"):
                name = variable.child_by_field_name("name").text.decode()
                shown = rng.choice((f'"{name} = " + {name}', f'"DEBUG " + {name}', '"here"'))
                edits.append((node.end_byte, node.end_byte, f" System.{stream}.println({shown});"))
    return _edited(work, edits)


def prompts(work, rng):
    if "System.in" not in work.code:
        return None
    asking = rng.choice(('print("Your input: ")', 'println("Bitte eingeben")', 'print("> ")'))
    return work.changed(work.code.replace('println("Count to:")', asking))


def helper_methods(work, rng):
    """Leaves `main` and the parts' methods only a call of another."""
    edits, pattern = [], rng.choice(("{}Helper", "do_{}"))
    for method in _entries(work):
        name, body = map(method.child_by_field_name, ("name", "body"))
        helper = pattern.format(name.text.decode())
        parameters = method.child_by_field_name("parameters").named_children
        given = ", ".join(each.child_by_field_name("name").text.decode() for each in parameters)
        gives = "" if method.child_by_field_name("type").text == b"void" else "return "
        head = method.text[: body.start_byte - method.start_byte].decode()
        hidden = head.replace("public ", "private ").replace(f"{name.text.decode()}(", f"{helper}(")
        edits.append(
            (body.start_byte, body.start_byte, f"{{ {gives}{helper}({given}); }}\n{hidden}")
        )
    return _edited(work, edits)


def with_main(work, rng):
    """Has a puzzle's methods called on a file, under the task's names or under others."""
    methods = [each for each in _entries(work) if b"static" in each.children[0].text]
    names = [each.child_by_field_name("name").text.decode() for each in methods]
    if work.kind != "puzzle" or "main" in names or not names:
        return None
    if any(b"(String " not in each.child_by_field_name("parameters").text for each in methods):
        return None
    label = rng.choice(("Part {}: ", "Teil {} = ", "", "The result is "))
    numbered = ((1 + _spelt(work).index(name.lower()), name) for name in names)
    calls = "".join(f'System.out.println("{label.format(n)}" + {m}(all));' for n, m in numbered)
    reading = 'String all = java.nio.file.Files.readString(java.nio.file.Path.of("input.txt"));'
    main = f"public static void main(String[] args) throws Exception {{ {reading} {calls} }}\n"
    end = methods[-1].end_byte
    code = _edited(work, [(end, end, f"\n{main}")]).code
    if rng.random() < 0.7:
        code = code.replace("partOne", "easy").replace("partTwo", "hard")
    return work.changed(code)


def class_around(work, rng):
    """Adds a class that only starts the program."""
    if "void main(" not in work.code:
        return None
    name = rng.choice(("Main", "App", "Starter"))
    main = f"public static void main(String[] a) throws Exception {{ {_class(work)}.main(a); }}"
    return work.changed(beside={f"{name}.java": f"public class {name} {{ {main} }}\n"})


def other_name(work, rng):
    if work.kind == "function":
        return None
    name = rng.choice([each.title() for each in (f"{work.task}_final", *work.aliases)])
    beside = {path: _renamed(code, work, name) for path, code in work.beside.items()}
    return work.changed(_renamed(work.code, work, name), beside, entry=f"{name}.java")


def tests_beside(work, rng):
    name = rng.choice(("{}Test", "Test{}")).format(_class(work))
    head = "import org.junit.jupiter.api.*;\n"
    test = f"@Test void works() {{ Assertions.assertNotNull({_class(work)}.class); }}"
    return work.changed(beside={f"{name}.java": f"{head}public class {name} {{ {test} }}\n"})


def in_a_package(work, rng):
    if "extends aoc2024" in work.code:
        return None
    package = rng.choice(("de.school.work", work.task))
    line = f"package {package};\n"
    beside = {path: line + code for path, code in work.beside.items() if path.endswith(".java")}
    beside["package-info.java"] = f"/** My {work.task}. */\n{line}"
    return work.changed(line + work.code, beside, folder=f"src/{package.replace('.', '/')}/")


REWRITES = (
    *(debug_prints, with_main, helper_methods, prompts, renaming, class_around, other_name),
    *(tests_beside, other_folder, in_a_package, notes_and_backups),
)
"""In an order in which each still keeps the behaviour after those before it."""


def _found(work, query):
    tree = Parser(JAVA).parse(work.code.encode())
    nodes = QueryCursor(Query(JAVA, query)).captures(tree.root_node).get("it", [])
    return sorted(nodes, key=lambda node: node.start_byte)


def _spelt(work):
    return [name.replace("_", "").lower() for name in work.names]


def _entries(work):
    names = ("main", *_spelt(work))
    methods = _found(work, METHODS)
    return [m for m in methods if m.child_by_field_name("name").text.decode().lower() in names]


def _class(work):
    return work.entry.removesuffix(".java")


def _renamed(code, work, name):
    return re.sub(rf"\b{_class(work)}\b", name, code)


def _edited(work, edits):
    code = work.code.encode()
    for start, end, text in sorted(edits, reverse=True):
        code = code[:start] + text.encode() + code[end:]
    return work.changed(code.decode())
