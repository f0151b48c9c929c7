"""Reads pytest's and unittest's files, and the solutions that go with them."""

from collections.abc import Collection, Sequence

from grader.languages.suites import Exercise, Files, Suites


class PythonSuites(Suites):
    """Each method imports its own work, which most runs never need."""

    def exercises(self, files: Files, name: str) -> list[Exercise]:
        from grader.languages.python.folders.moving import exercises

        return exercises(files, name)

    def unreadable(self, files: Files) -> list[str]:
        from grader.languages.python.folders.moving import unreadable

        return list(unreadable(files))

    def starter(self, source: str, wanted: Collection[str]) -> str | None:
        from grader.languages.python.folders.starter import starter

        return starter(source, wanted)

    def own_tests_file(self, task: str) -> str:
        return f"test_{task}.py"

    def needed(self, files: Files, tests: Sequence[str]) -> dict[str, bytes]:
        from grader.languages.python.folders.pruning import needed

        return needed(files, tests)
