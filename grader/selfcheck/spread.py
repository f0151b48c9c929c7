"""A pool for one student, which shares the runs of one program among the workers."""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import chain, takewhile, zip_longest

from grader.execution.model import Outcome, Program, Run
from grader.execution.pool import Pool
from grader.languages.registry import language_of


class SpreadPool(Pool):
    def run(self, program: Program, runs: Sequence[Run]) -> list[Outcome]:
        ways = min(self.slots, len(runs))
        # Each worker would have to warm a runtime of its own.
        if ways < 2 or language_of(program.entry).starts_slowly:
            return super().run(program, runs)
        with ThreadPoolExecutor(ways) as threads:
            shares = (runs[first::ways] for first in range(ways))
            done = list(threads.map(super().run, [program] * ways, shares))
        return list(filter(None, takewhile(bool, chain.from_iterable(zip_longest(*done)))))
