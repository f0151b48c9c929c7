"""The student's modules that an entry imports, with their scopes and imports."""

import ast
import posixpath
import sys
from collections.abc import Iterator

from grader.languages.protocol import Sources
from grader.languages.python.outline import Import, imports_of
from grader.languages.python.scopes import Scope, Scopes
from grader.languages.python.tree import exact_tree, is_main_guard, parsed


class Modules(Scopes):
    def __init__(self, entry: str, sources: Sources, is_program: bool) -> None:
        """What stands under `if __name__` is left out, except in the entry of a program."""
        super().__init__()
        self._entry, self._sources = entry, sources
        self.by_file: dict[str, Scope] = {}
        self.imports: dict[ast.AST, Import] = {}
        """By the node that binds the name."""
        self.statement_of: dict[ast.AST, ast.stmt] = {}
        """The top-level statement around each node."""
        self.is_whole = True
        """Whether all imported files of the student's could be read."""
        files = [entry]
        for file in files:
            self._load(file, runs_guard=is_program and file == entry)
            files += [each for each in dict.fromkeys(self._imported(file)) if each not in files]

    def _load(self, file: str, runs_guard: bool) -> None:
        # A tree of its own, since two files may have the same text.
        tree = parsed(self._sources[file]) if exact_tree(self._sources[file]) else None
        if not isinstance(tree, ast.Module):
            self.is_whole, tree = False, ast.Module([], [])
        tree.body = [each for top in tree.body for each in _unguarded(top, runs_guard)]
        self.add(file, tree)
        self.by_file[file] = self.within[tree]
        for statement in tree.body:
            for node in ast.walk(statement):
                self.statement_of[node] = statement
                if isinstance(node, ast.Import | ast.ImportFrom):
                    self.imports.update(zip(node.names, imports_of(node), strict=True))

    def _imported(self, file: str) -> Iterator[str]:
        for node, each in self.imports.items():
            if self.around[node].file == file:
                folder = self.path_of(each.module, file)
                steps = [folder, posixpath.join(folder, each.member)] if folder is not None else []
                yield from filter(None, map(self.file_at, steps))

    def path_of(self, module: str, user: str) -> str | None:
        """Returns where a module or package of the student's lies, without an ending."""
        name = module.lstrip(".")
        folders = _upwards(user)[len(module) - len(name) - 1 :][:1]
        if name == module:
            folders = [*_upwards(self._entry), *_upwards(user)]
        paths = (posixpath.join(folder, *filter(None, name.split("."))) for folder in folders)
        if name == module and name.partition(".")[0] in sys.stdlib_module_names:
            return next((e for e in paths if self.file_at(e) not in (None, user)), None)
        found = next((path for path in paths if not path or self.exists(path)), None)
        return self._anywhere(name) if found is None else found

    def _anywhere(self, module: str) -> str | None:
        """Returns a module that lies in another folder or is spelt in another case."""
        files = (file.removesuffix(".py") for file in self._sources if file.endswith(".py"))
        paths = sorted({path for file in files for path in (file, *_upwards(file)) if path})
        steps = module.casefold().split(".")
        # The folder that held a package may not have been handed in.
        ends = ("/" + "/".join(steps[start:]) for start in range(min(len(steps), 2)))
        return next((p for end in ends for p in paths if f"/{p}".casefold().endswith(end)), None)

    def exists(self, path: str) -> bool:
        inner = (e for e in self._sources if e.startswith(f"{path}/") and e.endswith(".py"))
        return bool(self.file_at(path)) or any(inner)

    def file_at(self, path: str) -> str | None:
        files = (f"{path}.py", posixpath.join(path, "__init__.py"))
        return next((file for file in files if file in self._sources), None)


def _upwards(file: str) -> list[str]:
    steps = file.split("/")
    return ["/".join(steps[:count]) for count in reversed(range(len(steps)))]


def _unguarded(statement: ast.stmt, runs_guard: bool) -> list[ast.stmt]:
    if isinstance(statement, ast.If) and is_main_guard(statement):
        return statement.body if runs_guard else statement.orelse
    return [statement]
