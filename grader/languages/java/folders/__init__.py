"""Reads JUnit's files, and the solutions that go with them."""

from collections.abc import Collection, Sequence

from grader.languages.suites import Exercise, Files, Suites


class JavaSuites(Suites):
    """Each method imports its own work, which most runs never need."""

    def exercises(self, files: Files, name: str) -> list[Exercise]:
        from grader.languages.java.folders.moving import exercises

        return exercises(files)

    def starter(self, source: str, wanted: Collection[str]) -> str | None:
        from grader.languages.java.folders.cutting import starter

        return starter(source, wanted)

    def needed(self, files: Files, tests: Sequence[str]) -> dict[str, bytes]:
        from grader.languages.java.folders.cutting import needed

        return needed(files, tests)
