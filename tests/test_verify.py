import pytest
from support import DOUBLE_YAML, RIGHT, WRONG, doubling, grader, grader_here, right_after, write

YAML = DOUBLE_YAML + "          - {id: random, generate: numbers, count: 4}\n"
NUMBERS = "def numbers(rng, size): return (rng.randrange(10**6),)\n"
SOUND = {
    "inputs.py": NUMBERS + "def valid(n): return n >= 0\n",
    "accepted/added.py": "def double(n): return n + n",
    "mistakes/same.py": "# en: Multiply by 2.\n# de: Multipliziere mit 2.\n" + WRONG,
}
BURN = "while n == 21 and time.process_time() < {}: pass"
UNSOUND = {
    "invalid-case": (
        {"inputs.py": NUMBERS + "def valid(n): return n != 4321\n"},
        "tasks.yaml:10: case secret-1 of double is not valid()",
    ),
    "crashing-valid": (
        {"inputs.py": NUMBERS + "def valid(n): return n.x\n"},
        "inputs.py:2: AttributeError",
    ),
    "chance-in-generator": (
        {"inputs.py": "import random\n" + NUMBERS.replace("rng.", "random.Random().")},
        "`numbers` is not deterministic",
    ),
    "generator-of-lists": ({"inputs.py": "def numbers(rng, size): return [1]"}, "a tuple of"),
    "chance-in-reference": (
        {"solution.py": "import random\ndef double(n): return random.Random().random()"},
        "solution.py is not deterministic",
    ),
    "crashing-reference": ({"solution.py": "def double(n): return 1 / 0"}, "solution.py:1: Zero"),
    "slow-reference": ({"solution.py": right_after(BURN.format(5))}, "time limit of 0.4 s"),
    "hungry-reference": ({"solution.py": right_after("b'x' * (99 << 20)")}, "limit of 64 MiB"),
    "wrong-accepted": ({"accepted/added.py": WRONG}, "added.py: must earn full marks"),
    "tight-accepted": ({"accepted/added.py": right_after(BURN.format(0.3))}, "3 times what it"),
    "harmless-mistake": ({"mistakes/same.py": RIGHT}, "same.py: must lose points"),
    "empty-mistake": ({"mistakes/same.py": ""}, "same.py: must lose points"),
    "broken-mistake": ({"mistakes/same.py": "def double(n)"}, "same.py:1: cannot be run"),
    "misnamed-part": ({"mistakes/same.py": "# parts: dubble\n" + WRONG}, "names the part `dubble`"),
}


def changed(folder, changes):
    write(doubling(folder, {}, YAML) / "reference" / "double", SOUND | changes)
    return folder


def verify(folder, changes):
    return grader_here("verify", "--course", changed(folder, changes), "--jobs", "1")


def test_a_sound_course_passes(tmp_path):
    done = grader("verify", "--course", changed(tmp_path, {}))
    assert (done.returncode, done.stdout) == (
        0,
        "The course is sound. Cases: 6. Accepted solutions and mistakes: 2.\n",
    )


@pytest.mark.parametrize("name", UNSOUND)
def test_an_unsound_course_fails(tmp_path, name):
    changes, cause = UNSOUND[name]
    done = verify(tmp_path, changes)
    assert done.exit_code == 1
    assert cause in done.stdout


def test_a_constant_answer_that_earns_much_is_a_warning(tmp_path):
    done = verify(tmp_path, {"inputs.py": "def numbers(rng, size): return (3,)"})
    assert done.exit_code == 0
    assert "warning: tasks.yaml:11: the constant answer 6 passes 4 of the 4" in done.stdout
