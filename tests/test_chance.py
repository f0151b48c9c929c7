"""References that draw random numbers, or that do not repeat."""

import json

import pytest
from support import RIGHT, doubling, grade_here, grader, grader_here, write

from grader.errors import GraderError
from grader.key.file import FORMAT, KEY_FILE, read_key

YAML = """\
seed: dice
tasks:
  - id: dice
    parts:
      - id: roll
        groups:
          - {id: shown, visible: true, cases: [{args: [8]}, {kwargs: {n: 9}}]}
          - {id: drawn, inputs: [{int: [8, 20]}], count: 3}
  - id: game
    parts:
      - id: game
        program: true
        groups: [{id: shown, visible: true, cases: [{input: "Jörg"}, {input: "Ada"}]}]
"""
DICE = "import random\ndef roll(n):\n    return [random.randint(1, 6) for _ in range(n)]\n"
OTHER_DICE = "import random\ndef roll(n):\n    return random.choices(range(1, 7), k=n)\n"
GAME = "import random\nprint(input(), random.randrange(10**9))\n"
UNSTEADY = {
    "clock": "import time\ndef double(n):\n    return int(time.time())\n",
    "own-generator": "import random\ndef double(n):\n    return random.Random().getrandbits(60)\n",
    "uuid": "import uuid\ndef double(n):\n    return uuid.uuid4().hex\n",
    "printed": "import os\ndef double(n):\n    print(os.urandom(8).hex())\n",
}


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    files = {"reference/dice/solution.py": DICE, "reference/game/solution.py": GAME}
    return write(tmp_path_factory.mktemp("course"), {"tasks.yaml": YAML, **files})


@pytest.fixture(scope="module")
def handout(course, tmp_path_factory):
    folder = tmp_path_factory.mktemp("handout")
    assert grader_here("handout", folder, "--course", course).exit_code == 0
    return folder


@pytest.mark.parametrize("name", UNSTEADY)
def test_grade_refuses_a_reference_that_does_not_repeat(name, tmp_path):
    course = doubling(tmp_path, {"a": RIGHT}, **{"reference/double/solution.py": UNSTEADY[name]})
    done = grader("grade", "--course", course, "--trust", "--jobs", "1")
    assert done.returncode == 2
    assert "reference/double/solution.py is not deterministic" in " ".join(done.stderr.split())
    assert not (course / "reports/results.json").exists()


def test_a_reference_may_print_its_timing_beside_a_steady_answer(tmp_path):
    timed = "import time\ndef double(n):\n    print(time.time())\n    return 2 * n\n"
    course = doubling(tmp_path, {"a": RIGHT}, **{"reference/double/solution.py": timed})
    assert grade_here(course).points() == {"a": 2}


def test_a_generator_that_ignores_its_rng_still_varies_its_inputs(tmp_path):
    yaml = "seed: s\ntasks: [{id: double, parts: [{id: double, groups: [%s]}]}]"
    yaml %= "{id: drawn, visible: true, generate: number, count: 5}"
    inputs = "import random\ndef number(rng, size):\n    return (random.getrandbits(50),)\n"
    course = doubling(tmp_path / "course", {}, yaml, **{"reference/double/inputs.py": inputs})
    grader_here("handout", tmp_path / "handout", "--course", course)
    [task] = read_key(tmp_path / "handout" / KEY_FILE).key.tasks
    assert len({case.expected for case in task.parts[0].groups[0].cases}) == 5


def test_verify_warns_where_chance_decides(course):
    output = " ".join(grader_here("verify", "--course", course).output.split())
    assert "the answers of `roll` depend on random numbers" in output


def test_a_handout_gives_the_numbers_that_the_reference_got(handout, monkeypatch):
    monkeypatch.chdir(write(handout, {"dice.py": DICE, "game.py": GAME}))
    done = grader_here("check")
    assert done.exit_code == 0, done.output


def test_a_handout_tells_who_draws_in_another_way(handout, monkeypatch):
    monkeypatch.chdir(write(handout, {"dice.py": OTHER_DICE, "game.py": GAME}))
    done = grader_here("check")
    assert done.exit_code == 1
    assert "may be right although it gets other ones" in " ".join(done.output.split())


def test_a_key_that_the_first_release_would_misjudge_has_a_later_format(handout, tmp_path):
    data = json.loads((handout / KEY_FILE).read_bytes())
    assert data["format"] > 1
    write(tmp_path, {"key.json": json.dumps(data | {"format": FORMAT + 1})})
    with pytest.raises(GraderError, match="later version"):
        read_key(tmp_path / "key.json")
