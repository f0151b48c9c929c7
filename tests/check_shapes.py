"""A puzzle's mark depends on what a program computes, in any language and shape."""

from functools import cache

import java_shapes
import pytest
import python_shapes
from puzzle import BUGGY, FULL, YAML, part_points, puzzle_course
from support import grade

SAMPLES = {"Python": python_shapes, "Java": java_shapes}
COURSES = {
    # Several students use up the limit many times, and the others need little of it.
    "Python": "packages: [numpy]\n" + YAML.replace("time: 0.4", "time: 0.15"),
    "Java": YAML,
}


@pytest.fixture(scope="module")
def class_in(request, tmp_path_factory):
    @cache
    def graded(language):
        samples = SAMPLES[language]
        right = samples.SHAPES | {name: files for name, (files, *_) in samples.SPECIAL.items()}
        if samples is java_shapes:
            request.getfixturevalue("jdk")
            right |= {name: files for name, (files, _) in java_shapes.NEWER.items()}
        students = {name: samples.with_limit(files, 10**9) for name, files in right.items()}
        for name, files in samples.SHAPES.items():
            students[f"buggy-{name}"] = samples.with_limit(files, 20)
        course = puzzle_course(tmp_path_factory.mktemp(language), students, COURSES[language])
        return grade(course, explained=False)

    return graded


@pytest.mark.parametrize(
    ("language", "shape"), [(each, name) for each in SAMPLES for name in SAMPLES[each].SHAPES]
)
def test_the_shape_of_a_program_changes_no_mark(class_in, language, shape):
    """A right program earns full marks, and a buggy one loses what the buggy function loses."""
    graded = class_in(language)
    assert part_points(graded, shape) == FULL, graded.text(shape)
    assert not graded.students[shape]["needs_review"]
    assert part_points(graded, f"buggy-{shape}") == BUGGY, graded.text(f"buggy-{shape}")


@pytest.mark.parametrize(
    ("language", "student"), [(each, name) for each in SAMPLES for name in SAMPLES[each].SPECIAL]
)
def test_special_cases(class_in, language, student):
    graded = class_in(language)
    _, points, words = SAMPLES[language].SPECIAL[student]
    assert part_points(graded, student) == points, graded.text(student)
    assert graded.students[student]["needs_review"] == (None in points)
    assert words in graded.text(student)


@pytest.mark.parametrize("student", java_shapes.NEWER)
def test_code_for_a_newer_java_awaits_a_person(class_in, jdk, student):
    graded, needed = class_in("Java"), java_shapes.NEWER[student][1]
    assert "compile_error" not in graded.verdicts(student)
    if int(jdk.partition(".")[0]) < needed:
        assert part_points(graded, student) == [None, None], graded.text(student)
        assert f"Java {needed}" in graded.text(student)


def test_the_page_says_how_the_program_was_read(class_in):
    graded = class_in("Python")
    assert "the first value that it prints as Part 2: …" in graded.text("prints-labelled")
    assert "no line break at its end" in graded.text("reads-hates-newline")
    assert "called with the input's lines" in graded.text("function-of-lines")
    assert "How your program was read" not in graded.text("function-plain")
    assert "graded anyway" in graded.text("function-tried-on-own-input")
