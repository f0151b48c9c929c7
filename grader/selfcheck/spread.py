"""An executor for one student, which shares the runs of one program among the workers."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, takewhile, zip_longest

from grader.execution.model import Executor, Outcome, Program, Run, Runtime
from grader.languages.registry import language_of


class Spread:
    def __init__(self, executor: Executor) -> None:
        self._executor = executor
        self.slots = executor.slots

    @property
    def runtime(self) -> Runtime:
        return self._executor.runtime

    def run(self, program: Program, runs: Sequence[Run]) -> list[Outcome]:
        ways = min(self.slots, len(runs))
        # Each worker would have to warm a runtime of its own.
        if ways < 2 or language_of(program.entry).starts_slowly:
            return self._executor.run(program, runs)
        with ThreadPoolExecutor(ways) as threads:
            shares = (runs[first::ways] for first in range(ways))
            done = list(threads.map(self._executor.run, [program] * ways, shares))
        return list(filter(None, takewhile(bool, chain.from_iterable(zip_longest(*done)))))

    def close(self) -> None:
        self._executor.close()
