"""What can be told of JUnit tests without running them."""

from collections.abc import Sequence

from grader.languages.java.sources import used_sources
from grader.languages.suites import Files, Suites


class JavaSuites(Suites):
    def needed(self, files: Files, tests: Sequence[str]) -> dict[str, bytes]:
        texts = {
            n: data.decode(errors="replace") for n, data in files.items() if n.endswith(".java")
        }
        used = {name for test in tests for name in used_sources(texts, test)}
        return {n: data for n, data in files.items() if n in used or n.endswith(".jar")}
