"""Holds a running child to its limits, from outside."""

import os
import re
import sys
import time
from collections import Counter
from contextlib import suppress

import psutil

from grader.execution.family import Family
from grader.execution.model import (
    KEPT_CONSOLE,
    MAX_PROCESSES,
    MIB,
    Limits,
    Outcome,
    Run,
    Sieve,
    Stop,
)
from grader.execution.scratch import Scratch, as_written

TICK = 0.01
MARGIN = 1.5
"""A child runs this far past its time limit, so that a near miss can be told from a clear one."""
KEPT_OUTPUT = 64 << 10
MAX_THREADS = 256
_STUCK = re.compile(rb"\n\x1e(\{.*\})\n")
"""Where a child is when its time runs out, or when it is sampled, in the form of a reply."""
_PLACE = re.compile(rb'\["[^"]{1,300}", ?\d{1,9}\]')
_LACK = re.compile(rb"\x1elack ([\w:]{1,100})\n")
"""What a child asked for in vain. It says so at once, as it may never get to reply."""
_MAX_PLACES = 200
_MAX_LACKS = 40
_KEPT_ERRORS = 8 << 10
_NAP = 0.1
_FLOOD = MIB
_PIPE = 4096
"""The least that a pipe holds."""
_LONGEST_TICK = 0.25
_SHORTEST_PAUSE = TICK / 2 if sys.platform == "linux" else 0.04
"""Off Linux only its CPU time shows that a child works, and Windows moves that every 16 ms."""
_SPARE_SECONDS = 3
_SPARE_MEMORY = 1024 * MIB
"""Thread stacks and libraries reserve far more than they touch. We judge what is touched."""


def backstops(limits: Limits) -> tuple[int, int]:
    """Returns the CPU seconds and the bytes at which the system itself should stop a child."""
    return int(limits.time * MARGIN) + _SPARE_SECONDS, 2 * limits.memory * MIB + _SPARE_MEMORY


class Watch:
    """One child's account: what it printed and what it used."""

    def __init__(
        self,
        run: Run,
        scratch: Scratch,
        family: Family,
        runtime_memory: int = 16 * MIB,
        grace_ticks: int = 3,
    ) -> None:
        # A child that has answered gets `grace_ticks` to end, which is cheaper than a kill.
        self.cpu = 0.0
        self.processes = 0
        """How many there were when they were last measured."""
        self._limits = run.limits
        self._kept = KEPT_CONSOLE if run.console else KEPT_OUTPUT
        self._runtime_memory = runtime_memory
        self._is_fed = run.feed is not None
        self._lines = run.feed.sieve(run.feed.text) if run.feed and run.feed.sieve else None
        self._grace_ticks = grace_ticks
        self._cpu_at_answer: float | None = None
        self._scratch = scratch
        self._family = family
        self._head = self._tail = self._stuck = self._errors = b""
        self._lacked: set[bytes] = set()
        self._samples: Counter[bytes] | None = Counter() if run.sampled else None
        self._printed = self._complained = self._volume_seen = 0
        self._checked = self._worked = time.monotonic()
        self._wall = self._asleep = self._cpu_seen = self._cpu_before = 0.0
        self._busy = 0.0
        self._parent = _parent()

    def start(self, members: list[psutil.Process] | None = None) -> None:
        """Opens the account of a child that is ready and waits, so that its start is left out."""
        self._cpu_before = self._family.cpu(members or self._family.members())
        self._family.cap(*backstops(self._limits))
        self._checked = self._worked = time.monotonic()

    def add_output(self, data: bytes) -> None:
        if b"\x1elack " in data:
            self._lacked.update(_LACK.findall(data)[: max(_MAX_LACKS - len(self._lacked), 0)])
            data = _LACK.sub(b"", data)
        if self._samples is not None:
            self._add_samples(self._samples, data)
            data = _STUCK.sub(b"", data)
        elif self._is_fed and b"\x1e" in data and (stuck := _STUCK.search(data)):
            self._stuck, data = stuck[1], data[: stuck.start()] + data[stuck.end() :]
        if self._lines:
            started = time.monotonic()
            self._lines.add(data)
            self._busy += time.monotonic() - started  # The child may be waiting for us.
        half = self._kept // 2
        room = half - len(self._head)
        self._printed += len(data)
        self._head += data[:room]
        self._tail = (self._tail + data[room:][-half:])[-half:]

    def add_errors(self, data: bytes) -> None:
        self._complained += len(data)
        self._errors = (self._errors + data[-_KEPT_ERRORS:])[-_KEPT_ERRORS:]

    def check(self) -> Stop | None:
        """Returns the limit that the child has passed, if any. Measures at most once a tick."""
        if self._volume > self._limits.output * MIB:
            return Stop.OUTPUT
        return self.measure() if time.monotonic() - self._checked >= TICK else None

    def measure(self) -> Stop | None:
        """Measures the child's processes now, and returns why they must stop, if they must."""
        if _parent() != self._parent:
            raise SystemExit  # The grader was killed, so nobody waits for this outcome.
        family = self._family.members()
        self.processes = len(family)
        if len(family) > MAX_PROCESSES:
            return Stop.PROCESSES
        memory = threads = 0
        for process in family:
            with suppress(psutil.Error), process.oneshot():
                used = process.memory_info()
                memory += getattr(used, "peak_wset", used.rss)  # Windows remembers a brief peak.
                threads += process.num_threads()
        self.cpu = max(self.cpu, self._family.cpu(family) - self._cpu_before)
        if threads > MAX_THREADS:
            return Stop.PROCESSES
        if self._too_large(memory) and (len(family) == 1 or self._too_large(_shares(family))):
            return Stop.MEMORY
        if self._scratch.overflows(process.pid for process in family):
            return Stop.DISK
        if self._lines and self._has_answered(self._lines):
            return Stop.ENDED
        if self.cpu > self._limits.time * MARGIN:
            return Stop.TIME
        return Stop.WALL if self._waited_too_long(family) else None

    def outcome(self, stop: Stop, reply: bytes, status: int | None, peak: int = 0) -> Outcome:
        """Returns what became of the run. A limit that was passed overrules `stop`."""
        if self._cpu_at_answer is not None:  # What it did afterwards is another part's work.
            stop, self.cpu = Stop.ENDED, self._cpu_at_answer
        elif self._too_large(peak):
            stop = Stop.MEMORY
        elif self._volume > self._limits.output * MIB:
            stop = Stop.OUTPUT
        elif stop is Stop.TIME and self._volume > _FLOOD:
            stop = Stop.OUTPUT  # Short lines use up the time long before the output limit.
        elif stop is Stop.ENDED and self.cpu > self._limits.time * MARGIN:
            stop = Stop.TIME
        gap = b"\n[...]\n" if self._printed > self._kept else b""
        printed = as_written(self._head + gap + self._tail)
        lines = self._lines.text() if self._lines else ""
        reply_text = (reply if stop is Stop.ENDED else self._stuck).decode(errors="replace")
        return Outcome(
            stop,
            reply_text,
            printed,
            cpu=self.cpu,
            status=status,
            lines=lines,
            idle=self._asleep if self._asleep > _NAP else 0.0,
            errors=self._errors.decode(errors="replace"),
            lacked=b" ".join(sorted(self._lacked)).decode(),
        )

    @property
    def _volume(self) -> int:
        return self._printed + self._complained

    def _add_samples(self, samples: Counter[bytes], data: bytes) -> None:
        """Keeps a sample from the line that was met most often, by whichever calls."""
        for sample in _STUCK.findall(data):
            place = (_PLACE.findall(sample) or [b""])[-1]
            if place and len(samples) < _MAX_PLACES:
                samples[place] += 1
                if samples[place] == max(samples.values()):
                    self._stuck = sample

    def _has_answered(self, lines: Sieve) -> bool:
        if self.cpu > self._limits.time and not lines.answered:
            lines.cut_off()
        if lines.answered and self._cpu_at_answer is None:
            self._cpu_at_answer = self.cpu
        self._grace_ticks -= lines.answered
        return self._grace_ticks < 0

    def _too_large(self, memory: int) -> bool:
        return memory > self._limits.memory * MIB + self._runtime_memory

    def _waited_too_long(self, family: list[psutil.Process]) -> bool:
        # The clock stands still while the child, or this worker, waits for a core.
        now = time.monotonic()
        tick = min(max(now - self._checked - self._busy, 0), _LONGEST_TICK)
        # One that has filled its pipe was waiting for this worker.
        has_worked = self.cpu > self._cpu_seen or self._volume - self._volume_seen >= _PIPE
        self._volume_seen = self._volume
        self._checked, self._cpu_seen, self._busy = now, self.cpu, 0.0
        self._wall += tick
        if has_worked:
            self._worked = now
        elif now - self._worked > _SHORTEST_PAUSE and not any(_wants_a_core(e.pid) for e in family):
            self._asleep += tick
        limit = self._limits.wall
        return self._asleep + self.cpu > limit or self._wall > 20 * limit


def _parent() -> int:
    """Returns what changes when the grader dies. On Windows nothing does, and asking is slow."""
    return 0 if os.name == "nt" else os.getppid()


def _wants_a_core(pid: int) -> bool:
    """Returns whether a thread of the process runs, or waits for a core or a disk. Linux tells."""
    try:
        threads = os.listdir(f"/proc/{pid}/task")
    except OSError:
        return False
    try:
        for thread in threads:
            with open(f"/proc/{pid}/task/{thread}/stat", "rb", buffering=0) as file:
                if file.read(200).rpartition(b") ")[2][:1] in (b"R", b"D"):
                    return True
    except (FileNotFoundError, ProcessLookupError):
        return True  # A thread that has just ended was at work.
    return False


def _shares(family: list[psutil.Process]) -> int:
    """Returns the memory with shared pages counted once. This is slow, so it is asked last."""
    total = 0
    for process in family:
        with suppress(psutil.Error):
            memory = process.memory_full_info()
            total += getattr(memory, "pss", memory.uss)
    return total
