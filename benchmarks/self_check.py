"""Measures how long a student waits: `python benchmarks/self_check.py`."""

import shutil
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from measure import measure

ROOT = Path(__file__).resolve().parents[1]
GRADER = str(Path(sys.executable).with_name("grader"))
REPEATS = 9
SOLUTIONS = {
    "counts equal stones": "submissions/amira/pebbles.py",
    "the taught method": "reference/pebbles/accepted/taught.py",
}


def seconds(folder: Path, *arguments: str, cached: bool = False) -> float:
    def once() -> float:
        if not cached:
            shutil.rmtree(folder / ".grader", ignore_errors=True)
        command = [GRADER, *arguments]
        return measure(
            lambda: subprocess.run(command, cwd=folder, check=True, capture_output=True)
        ).wall

    return statistics.median(once() for _ in range(REPEATS))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        handout = Path(name)
        subprocess.run([GRADER, "handout", name, "--course", ROOT], check=True, capture_output=True)
        print(f"grader --help: {seconds(handout, '--help'):.2f} s")
        for method, file in SOLUTIONS.items():
            shutil.copy(ROOT / file, handout / "pebbles.py")
            fresh = seconds(handout, "check", "pebbles.py")
            again = seconds(handout, "check", "pebbles.py", cached=True)
            print(f"grader check pebbles.py, {method}: {fresh:.2f} s; unchanged {again:.2f} s")


if __name__ == "__main__":
    main()
