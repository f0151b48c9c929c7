"""Each takes a `Work` in Python and returns it rewritten, or None if it does not apply."""

import ast
from pathlib import PurePath

from rewrites import notes_and_backups, other_folder

# They tempt a grader that goes by names.
VARIABLES = "result answer total p1 p2 part test data text lines max sum list sorted".split()  # noqa: SIM905
FUNCTIONS = "solve run helper compute check test_it read_input step main".split()  # noqa: SIM905
LABELS = ("Part {n}:", "Teil {n} =", "Answer {n}:", "", "The result is")
DEFINITIONS = (ast.FunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def renaming(work, rng):
    tree = ast.parse(work.code)
    nodes = list(ast.walk(tree))
    kept = {*work.names, *(node.arg for node in nodes if isinstance(node, ast.arg))}
    taken = kept | {node.id for node in nodes if isinstance(node, ast.Name)}
    taken |= {node.name for node in nodes if isinstance(node, ast.FunctionDef)}
    stored = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    helpers = {function.name for function in _functions(tree)}
    new = {}
    for old, pool in ((stored, VARIABLES), (helpers, FUNCTIONS)):
        free = [name for name in pool if name not in taken]
        new |= dict(zip(sorted(old - kept), rng.sample(free, len(free)), strict=False))
    for node in nodes:
        if isinstance(node, ast.Name):
            node.id = new.get(node.id, node.id)
        elif isinstance(node, (ast.Global, ast.Nonlocal)):
            node.names = [new.get(name, name) for name in node.names]
    for function in _functions(tree):
        function.name = new.get(function.name, function.name)
    return work.changed(ast.unparse(tree))


def debug_prints(work, rng):
    """Prints what the top level and the parts' own functions assign, but nothing in a loop."""
    tree = ast.parse(work.code)
    where = ", file=__import__('sys').stderr" * (work.kind == "program")
    for holder in (tree, *(f for f in _functions(tree) if f.name in work.names)):
        for place, node in reversed(list(enumerate(holder.body))):
            if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                name = node.targets[0].id
                shown = rng.choice((f"'{name} =', {name}", f"'DEBUG', {name}", "'here'"))
                holder.body.insert(place + 1, _statements(f"print({shown}{where})")[0])
    return work.changed(ast.unparse(tree))


def prompts(work, rng):
    if work.kind == "puzzle" and not _parts(work):
        code = f"print('Advent of Code, day 1 of 25')\n{work.code}\ninput('Press Enter to close')"
        return work.changed(code)
    if "input()" not in work.code:
        return None
    words = rng.choice(("Your input: ", "Enter 1 value> ", "Bitte eingeben\\n", "Well? "))
    asking = rng.choice((f"input('{words}')", f"(print('{words}', end='') or input())"))
    return work.changed(work.code.replace("input()", asking))


def helper_functions(work, rng):
    """Leaves the parts' functions only a call of another."""
    if not (parts := _parts(work)):
        return None
    tree = ast.parse(work.code)
    for function in (f for f in _functions(tree) if f.name in parts):
        name, given = function.name, ", ".join(each.arg for each in function.args.args)
        function.name = rng.choice(("_{}", "{}_helper", "do_{}")).format(name)
        head = f"def {name}({ast.unparse(function.args)})"
        call = _statements(f"{head}:\n    return {function.name}({given})")
        tree.body.insert(tree.body.index(function) + 1, *call)
    return work.changed(ast.unparse(tree))


def helper_module(work, rng):
    """Moves all before the first part's function to another file."""
    tree, module = ast.parse(work.code), rng.choice(("utils", "helpers", "common"))
    first = next((n for n, node in enumerate(tree.body) if _is_part(node, work)), 0)
    moved = ast.Module(tree.body[:first], [])
    used = {node.id for node in ast.walk(moved) if isinstance(node, ast.Name)}
    later = {node.name for node in tree.body[first:] if isinstance(node, ast.FunctionDef)}
    if not _functions(moved) or used & later or any(f.name[0] == "_" for f in _functions(moved)):
        return None
    tree.body[:first] = _statements(f"from {module} import *")
    return work.changed(ast.unparse(tree), {f"{module}.py": ast.unparse(moved)})


def class_around(work, rng):
    """Makes static methods of the functions. An ordinary task's own stay, as it asks for them."""
    tree, owner = ast.parse(work.code), rng.choice(("Solution", "Solver", "Tools"))
    kept = () if work.kind == "puzzle" else work.names
    if not (moved := [each for each in _functions(tree) if each.name not in kept]):
        return None
    names = {function.name for function in moved}
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and node.id in names:
            node.id = f"{owner}.{node.id}"
    [holder] = _statements(f"class {owner}: pass")
    holder.body = moved
    tree.body[tree.body.index(moved[0])] = holder
    tree.body = [node for node in tree.body if node not in moved]
    for function in moved:
        function.decorator_list.insert(0, ast.Name("staticmethod"))
    return work.changed(ast.unparse(tree))


def as_script(work, rng):
    """Has a puzzle's functions called on a file, under the task's names or under others."""
    if work.kind != "puzzle" or not (parts := _parts(work)):
        return None
    label, code = rng.choice(LABELS), work.code
    code += f"\npuzzle = open('{rng.choice(('input.txt', '../data/in'))}').read()\n"
    for name in parts:
        words = repr(label.format(n=work.names.index(name) + 1)) + ", " if label else ""
        code += f"print({words}{name}(puzzle))\n"
    if rng.random() < 0.7:
        code = code.replace("part_one", "easy").replace("part_two", "hard")
    return work.changed(code)


def main_guard(work, rng):
    tree = ast.parse(work.code)
    if work.kind == "function":
        tried = f"print({work.names[0]}(*eval(input('Arguments? '))))"
        return work.changed(f"{work.code}\nif __name__ == '__main__':\n    {tried}\n")
    last = max((n for n, node in enumerate(tree.body) if isinstance(node, DEFINITIONS)), default=-1)
    if not (script := tree.body[last + 1 :]):
        return None
    guard = _statements("if __name__ == '__main__':\n    start()")
    if _functions(tree) or rng.random() < 0.5:
        guard[0].body = script
    else:
        guard[:0] = _statements("def start(): pass")
        guard[0].body = script
    tree.body[last + 1 :] = guard
    return work.changed(ast.unparse(tree))


def other_name(work, rng):
    names = (work.task.title(), f"{work.task} (1)", f"{work.task}_final", *work.aliases)
    return work.changed(entry=f"{rng.choice(names)}.py")


def tests_beside(work, rng):
    stem = PurePath(work.entry).stem
    loading = f"import {stem if stem.isidentifier() else work.task} as work"
    body = rng.choice(
        (
            f"{loading}\ndef test_it():\n    assert work.{work.names[0]}('1') == 1\n",
            f"import unittest\n{loading}\nclass Test(unittest.TestCase):\n"
            "    def test_it(self):\n        self.assertTrue(work)\nunittest.main()\n",
        )
    )
    name = rng.choice((f"test_{work.task}.py", f"{work.task}_test.py", f"tests/{work.task}.py"))
    return work.changed(beside={name: body})


REWRITES = (
    *(helper_functions, as_script, debug_prints, prompts, renaming, class_around, main_guard),
    *(helper_module, other_name, tests_beside, notes_and_backups, other_folder),
)
"""In an order in which each still keeps the behaviour after those before it."""


def _statements(code):
    return ast.parse(code).body


def _functions(tree):
    return [node for node in tree.body if isinstance(node, ast.FunctionDef)]


def _is_part(node, work):
    return isinstance(node, ast.FunctionDef) and node.name in work.names


def _parts(work):
    return [node.name for node in ast.parse(work.code).body if _is_part(node, work)]
