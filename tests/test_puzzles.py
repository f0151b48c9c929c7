"""The bundled course: its references, its generators and its promises."""

import random
import re
import sys
from collections.abc import Callable
from functools import cache
from itertools import islice
from pathlib import Path
from types import ModuleType
from typing import NamedTuple
from xml.etree import ElementTree

import pytest

REFERENCE = Path(__file__).parent.parent / "reference"
GENERATORS = [
    ("guard", "crowded"),
    ("guard", "long_walk"),
    ("dish", "platform"),
    ("dish", "cycling"),
    ("pebbles", "stones"),
    ("pebbles", "awkward"),
]


class Puzzle(NamedTuple):
    solution: ModuleType
    inputs: ModuleType
    taught: ModuleType


def load(path: Path) -> ModuleType:
    module = ModuleType(path.stem)
    exec(compile(path.read_bytes(), path, "exec"), module.__dict__)
    return module


@cache
def puzzle(task: str) -> Puzzle:
    folder = REFERENCE / task
    solution = load(folder / "solution.py")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(sys.modules, "solution", solution)  # Each task has its own.
        inputs = load(folder / "inputs.py")
    return Puzzle(solution, inputs, load(folder / "accepted" / "taught.py"))


def lines(rows: str) -> str:
    return "".join(row + "\n" for row in rows.split())


def random_map(rng: random.Random) -> str:
    height, width, density = rng.randint(3, 14), rng.randint(3, 14), rng.uniform(0, 0.35)
    rows = [rng.choices("#.", [density, 1 - density], k=width) for _ in range(height)]
    rows[rng.randrange(height)][rng.randrange(width)] = "^"
    return "".join("".join(row) + "\n" for row in rows)


def random_platform(rng: random.Random) -> str:
    height, width = rng.randint(1, 16), rng.randint(1, 16)
    weights = [rng.random(), rng.random() / 2, 1]
    return "".join("".join(rng.choices("O#.", weights, k=width)) + "\n" for _ in range(height))


def random_stones(rng: random.Random) -> str:
    stones = [rng.randrange(10 ** rng.randint(1, 7)) for _ in range(rng.choice([1] * 9 + [2]))]
    return " ".join(map(str, stones)) + "\n"


def valid_inputs(task: str, make: Callable[[random.Random], str], count: int) -> list[str]:
    rng = random.Random(task)
    texts = list(islice(filter(puzzle(task).inputs.valid, (make(rng) for _ in range(9999))), count))
    assert len(texts) == count
    return texts


def assert_agree(task: str, text: str) -> None:
    solution, _, taught = puzzle(task)
    assert solution.part_one(text) == taught.part_one(text), text
    assert solution.part_two(text) == taught.part_two(text), text


@pytest.mark.parametrize(("task", "make"), [("guard", random_map), ("dish", random_platform)])
def test_reference_agrees_with_taught_method_on_random_grids(
    task: str, make: Callable[[random.Random], str]
) -> None:
    for text in valid_inputs(task, make, 500):
        assert_agree(task, text)


def test_reference_agrees_with_taught_method_on_random_stones() -> None:
    solution, _, taught = puzzle("pebbles")
    # One memo for all rows: a fresh one would take a quarter of a second each.
    memo: dict[tuple[int, int], int] = {}
    for text in valid_inputs("pebbles", random_stones, 200):
        assert solution.part_one(text) == taught.part_one(text), text
        expected = sum(taught.descendants(int(stone), 75, memo) for stone in text.split())
        assert solution.part_two(text) == expected, text


@pytest.mark.parametrize(("task", "generator"), GENERATORS)
def test_reference_agrees_with_taught_method_on_generated_inputs(task: str, generator: str) -> None:
    generate = getattr(puzzle(task).inputs, generator)
    for size in (3, 8) if task == "pebbles" else range(4, 31):
        assert_agree(task, generate(random.Random(size), size))


def test_pebbles_known_values() -> None:
    solution, _, taught = puzzle("pebbles")
    for method in (solution, taught):
        assert method.part_one("125 17\n") == 55312
        assert method.part_two("125 17\n") == 65601038650482


@pytest.mark.parametrize(("task", "generator"), GENERATORS)
def test_generators_are_valid_and_repeatable_at_any_size(task: str, generator: str) -> None:
    inputs = puzzle(task).inputs
    generate = getattr(inputs, generator)
    for size in [*range(13), 20, 45]:
        text = generate(random.Random(size), size)
        assert inputs.valid(text), text
        assert text == generate(random.Random(size), size)
    assert inputs.valid(generate(random.Random(3), 200))


@pytest.mark.parametrize(("task", "generator"), GENERATORS[:4])
def test_generated_grids_are_wide_and_tall(task: str, generator: str) -> None:
    generate = getattr(puzzle(task).inputs, generator)
    grids = [generate(random.Random(seed), 12).split() for seed in range(20)]
    assert any(len(rows) > len(rows[0]) for rows in grids)
    assert any(len(rows) < len(rows[0]) for rows in grids)


@pytest.mark.parametrize("seed", range(2))
def test_guard_at_real_size(seed: int) -> None:
    solution, inputs, taught = puzzle("guard")
    text = inputs.long_walk(random.Random(seed), 130)
    assert inputs.valid(text)
    assert [len(row) for row in text.split()] == [130] * 130
    assert text.count("#") / 130**2 == pytest.approx(0.05, abs=0.005)
    assert solution.part_one(text) == taught.part_one(text) == pytest.approx(5000, abs=800)
    assert 1300 <= solution.part_two(text) <= 2200


@pytest.mark.parametrize("seed", range(2))
def test_dish_at_real_size(seed: int) -> None:
    solution, inputs, _ = puzzle("dish")
    text = inputs.cycling(random.Random(seed), 100)
    assert inputs.valid(text)
    assert [len(row) for row in text.split()] == [100] * 100
    assert text.count("O") / 100**2 == pytest.approx(0.20, abs=0.015)
    assert text.count("#") / 100**2 == pytest.approx(0.16, abs=0.015)
    platform = solution.Platform(text)
    states, start = platform.cycle()
    assert 80 <= start <= 165
    assert 9 <= len(states) - start <= 93
    near_misses = {platform.load(platform.after(spins)) for spins in (1000, 10**9 - 1, 10**9 + 1)}
    assert solution.part_two(text) not in near_misses
    if seed == 0:  # The taught method takes a second.
        assert_agree("dish", text)


@pytest.mark.parametrize("seed", range(3))
def test_pebbles_at_real_size(seed: int) -> None:
    solution, inputs, _ = puzzle("pebbles")
    text = inputs.stones(random.Random(seed), 8)
    assert len(text.split()) == 8
    assert solution.part_one(text) == pytest.approx(2e5, rel=0.4)
    assert solution.part_two(text) == pytest.approx(2.4e14, rel=0.4)


SVG = "{http://www.w3.org/2000/svg}"
SHAPES = {"svg", "g", "title", "rect", "circle", "line", "polyline", "polygon", "path", "text"}


@pytest.mark.parametrize(("task", "generator"), GENERATORS)
def test_a_drawing_is_plain_svg_whose_title_states_the_answer(
    task: str, generator: str, monkeypatch: pytest.MonkeyPatch
) -> None:
    solution, inputs, _ = puzzle(task)
    monkeypatch.setitem(sys.modules, "solution", solution)
    monkeypatch.setitem(sys.modules, "drawing", load(REFERENCE / task / "drawing.py"))
    for size, lang in zip((1, 3, 6, 10, 30), ("en", "de", "en", "de", "en"), strict=True):
        text = getattr(inputs, generator)(random.Random(size), size)
        for part in ("part_one", "part_two"):
            drawing = inputs.draw(text, part, lang)
            root = ElementTree.fromstring(drawing)
            assert len(drawing.encode()) < 60_000
            assert int(root.attrib["width"]) <= 640
            assert {each.tag.removeprefix(SVG) for each in root.iter()} <= SHAPES
            assert not any({"id", "class", "style"} & set(each.attrib) for each in root.iter())
            assert root[0].tag == SVG + "title"
            first_sentence = root[0].text.partition(".")[0]
            assert re.findall(r"\d+", first_sentence)[-1] == str(getattr(solution, part)(text))


@pytest.mark.parametrize("task", ["guard", "dish", "pebbles"])
def test_each_part_has_as_many_hints_in_each_language(task: str) -> None:
    def outline(lang: str) -> str:
        text = (REFERENCE / task / f"hints.{lang}.md").read_text("utf-8")
        return " ".join(re.findall(r"(?m)^(?:## \w+|\d)", text))

    assert re.fullmatch(r"## part_one 1 2 3( 4)?( 5)? ## part_two 1 2 3( 4)?( 5)?", outline("en"))
    assert outline("de") == outline("en")


def open_map(height: int, width: int) -> str:
    return lines(" ".join(["." * width, ".^".ljust(width, "."), *["." * width] * (height - 2)]))


@pytest.mark.parametrize(
    ("task", "text"),
    [
        pytest.param("guard", open_map(3, 3), id="smallest map"),
        pytest.param("guard", open_map(130, 130), id="largest map"),
        pytest.param("guard", lines(".#. .^# ..."), id="two obstacles at the start"),
        pytest.param("dish", ".\n", id="smallest platform"),
        pytest.param("dish", ("O" * 100 + "\n") * 100, id="largest platform"),
        pytest.param("pebbles", "0\n", id="one stone"),
        pytest.param("pebbles", "9999999 " * 9 + "9999999\n", id="ten long, equal stones"),
    ],
)
def test_valid_accepts_the_extremes(task: str, text: str) -> None:
    assert puzzle(task).inputs.valid(text)


BROKEN = {
    "guard": {
        "empty": "",
        "no final line break": "...\n.^.\n...",
        "ragged": lines("... .^.. ..."),
        "blank line": "...\n.^.\n...\n\n",
        "other sign": lines("..O .^. ..."),
        "no guard": lines("... ... ..."),
        "two guards": lines(".... .^^. ...."),
        "too tall": open_map(131, 3),
        "too wide": open_map(3, 131),
        "starts at the top": lines(".^. ... ..."),
        "starts at the bottom": lines("... ... .^."),
        "starts on the left": lines("... ^.. ..."),
        "starts on the right": lines("... ..^ ..."),
        "three obstacles at the start": lines(".#. #^# ..."),
        "boxed in": lines(".#. #^# .#."),
        "never leaves": lines(".#.. .^.# #... ..#."),
    },
    "dish": {
        "empty": "",
        "no cells": "\n",
        "no final line break": "O.\n.#",
        "ragged": lines("O. .#."),
        "other sign": lines("O. .0"),
        "too tall": "O\n" * 101,
        "too wide": "O" * 101 + "\n",
    },
    "pebbles": {
        "no stones": "\n",
        "no final line break": "1 2",
        "eleven stones": "1 " * 10 + "1\n",
        "eight digits": "10000000\n",
        "negative": "-1\n",
        "leading zero": "07\n",
        "not a number": "1 x\n",
        "two spaces": "1  2\n",
        "two lines": "1\n2\n",
    },
}


@pytest.mark.parametrize(
    ("task", "promise"), [(task, promise) for task in BROKEN for promise in BROKEN[task]]
)
def test_valid_refuses_a_broken_promise(task: str, promise: str) -> None:
    assert puzzle(task).inputs.valid(BROKEN[task][promise]) is False
