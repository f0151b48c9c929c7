"""Grades a programming class. `__all__` is the whole public API; see docs/reference/api.md."""

TYPE_CHECKING = False
if TYPE_CHECKING:
    from grader.api import Course, Results, grade, load_course, write_reports
    from grader.errors import CourseError, GraderError

__all__ = [
    "Course",
    "CourseError",
    "GraderError",
    "Results",
    "grade",
    "load_course",
    "write_reports",
]


def __getattr__(name: str) -> object:
    # Loaded on first use, so that workers and `--help` start quickly.
    if name not in __all__:
        raise AttributeError(f"module 'grader' has no attribute {name!r}")
    from grader import api, errors

    return getattr(errors if name.endswith("Error") else api, name)
