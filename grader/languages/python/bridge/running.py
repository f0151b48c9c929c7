"""The test process: starts pytest once, and then runs each session in a fork or to its end."""

import inspect
import json
import os
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import Any, NoReturn

import pytest
from _pytest.assertion import rewrite, util
from _pytest.runner import runtestprotocol

from grader.languages.python.bridge.fences import Fences
from grader.languages.python.bridge.mirror import Mirror
from grader.languages.python.bridge.modules import Modules, missing_name
from grader.languages.python.bridge.reports import (
    causes,
    details,
    message_of,
    place_in,
    students_failure,
)
from grader.languages.python.bridge.teacher import Record, Teacher
from grader.languages.python.bridge.wire import Wire, send

_SETTINGS = ("pytest.toml", "pytest.ini", "pyproject.toml", "tox.ini", "setup.cfg")
_UNUSED = """
    cacheprovider faulthandler junitxml pastebin stepwise setuponly setupplan unraisableexception
    threadexception
"""
_ONLY_FOR = {"logging": b"log", "warnings": b"warn"}
"""Plugins that cost time in every test, and what stands in the files of a suite that needs them."""
_exit = os._exit


def serve_with_pytest(place: Any, serve: Callable[[Callable[..., NoReturn]], NoReturn]) -> NoReturn:
    """Starts pytest in an empty folder, so that no `conftest.py` is loaded before a session."""
    tests, scratch, plugins = place
    settings = next(filter(os.path.exists, (f"{tests}/{n}" for n in _SETTINGS)), None)
    options = ["-c", settings or os.path.join(os.getcwd(), "pytest.ini"), "-o", "addopts="]
    options += [f"--rootdir={tests}", f"--confcutdir={tests}", f"--basetemp={scratch}/.tmp"]
    options += ["--capture=sys", "--tb=no", "-qq", "--doctest-report=none", "."]
    options += [word for name in plugins for word in ("-p", name)]
    texts = b"".join(each.read_bytes() for each in Path(tests).rglob("*") if each.is_file())
    idle = (name for name, sign in _ONLY_FOR.items() if sign not in texts)
    options += [word for name in (*_UNUSED.split(), *idle) for word in ("-p", f"no:{name}")]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    status = pytest.main(options, plugins=[_Start(tests, scratch, serve)])
    sys.exit(f"pytest could not start ({status})")


class _Start:
    def __init__(self, tests: str, scratch: str, serve: Any) -> None:
        self._tests, self._scratch, self._serve = tests, scratch, serve

    @pytest.hookimpl(tryfirst=True)
    def pytest_collection(self, session: pytest.Session) -> None:
        config = session.config
        # The folder cannot be written to, so pytest would rewrite the asserts for each student.
        rewrite._rewrite_test = rewritten = cache(rewrite._rewrite_test)
        for file in Path(self._tests).rglob("*.py"):
            with suppress(SyntaxError, ValueError):
                rewritten(file, config)
        reporter = config.pluginmanager.get_plugin("terminalreporter")
        for name in ("pytest_runtest_logstart", "pytest_runtest_logreport"):
            hook = getattr(config.hook, name)
            hook._remove_plugin(reporter)
        _rehearse(session)
        self._serve(lambda *given: _Session(session, self._tests, self._scratch, *given).run())


def _rehearse(session: pytest.Session) -> None:
    """Fills pytest's caches once, which each fork would do by copying pages."""
    for _ in range(3):
        items = session.perform_collect(["rehearsal_of_ours.py"])
        for item, following in zip(items, [*items[1:], None], strict=True):
            runtestprotocol(item, nextitem=following)


class _Session:
    def __init__(
        self, session: pytest.Session, tests: str, scratch: str, job: Any, descriptors: list[int]
    ) -> None:
        self._session, self._tests, self._job = session, tests, job
        *wire, self._reports = descriptors
        self._teacher = Teacher(Wire(*wire), frozenset(job["packages"]), self._end)
        shape = json.loads(job["shape"]) if job["shape"] else None
        self._modules = Modules(self._teacher, job["names"], job["neighbours"], shape)
        self._loading = Record()
        self._errors: dict[str, BaseException] = {}
        self._states: list[str] = []
        self._failed: tuple[BaseException, tuple[Any, ...]] | None = None
        self._compared: tuple[Any, ...] = ()
        self._is_tainted = False
        os.chdir(job["home"])
        sys.argv[1:] = []
        if job["direct"]:
            _load_directly(job["direct"], job["names"])
        else:
            fences = Fences(self._teacher, tests, scratch, job["unread"])
            self._teacher.handed_over = fences.handed_over
            for each in (self._modules, fences, Mirror(self._teacher)):
                each.install()
        session.config.pluginmanager.register(self)
        util._reprcompare = self.pytest_assertrepr_compare  # `runtestprotocol` does not set it.

    def run(self) -> NoReturn:
        try:
            items = self._collect()
            if self._job["tests"] is None:
                send(self._reports, self._listing(items))
            else:
                send(self._reports, "loaded")
                self._run_all(items)
        except BaseException as error:
            # A student's odd exception can do that, so it is no fault of the grader's.
            self._end("uncrossed", f"the test process failed with {type(error).__name__}")
        _exit(0)

    def pytest_exception_interact(self, node: Any, call: Any) -> None:
        if call.when == "collect":
            self._errors[node.nodeid] = call.excinfo.value

    @pytest.hookimpl(hookwrapper=True)
    def pytest_fixture_setup(self, fixturedef: Any) -> Iterator[None]:
        """Which test sets up a shared fixture depends on which ones the student's code survived."""
        before = set(self._teacher.record.operators)
        yield
        if fixturedef.scope != "function":
            self._teacher.record.operators = before

    def pytest_assertrepr_compare(self, op: str, left: Any, right: Any) -> None:
        self._compared = (left, right) if op in ("==", "is") else ()

    @pytest.hookimpl
    def pytest_runtest_makereport(self, item: Any, call: Any) -> Any:
        """Returns a report without a traceback, which would take longer than the test."""
        error = call.excinfo and call.excinfo.value
        is_skip = isinstance(error, pytest.skip.Exception)
        outcome: Any = "passed" if call.excinfo is None else "skipped" if is_skip else "failed"
        if outcome == "failed":
            self._failed = self._failed or (error, self._compared)
        return pytest.TestReport(item.nodeid, ("", 0, ""), {}, outcome, None, call.when)

    def pytest_runtest_logreport(self, report: Any) -> None:
        if not report.passed or (report.when == "call" and type(report) is pytest.TestReport):
            self._states.append(report.outcome)

    def _collect(self) -> dict[tuple[str, int], pytest.Item]:
        """Returns the tests by their names without parameters, and their numbers among those."""
        roots = [os.path.normpath(os.path.join(self._tests, each)) for each in self._job["roots"]]
        items, seen = {}, Counter[str]()
        try:
            collected = self._session.perform_collect(roots) if roots else []
        except BaseException as error:  # As when `conftest.py` imports the solution.
            collected, self._errors[""] = self._session.items, error
        for item in collected:
            file, _, inner = item.nodeid.partition("::")
            name = f"{file}::{inner.partition('[')[0]}"
            items[name, seen[name]] = item
            seen[name] += 1
        self._modules.is_collecting = False
        self._loading = self._teacher.record
        self._is_tainted = self._job["may_taint"] and self._loading.gave_data
        return items

    def _listing(self, items: dict[tuple[str, int], pytest.Item]) -> dict[str, Any]:
        found = [
            (item.nodeid, name, number, name.partition("::")[0], *_source(item))
            for (name, number), item in items.items()
        ]
        errors = [self._located(node, error) for node, error in self._errors.items()]
        files = (e for e in Path(self._tests).rglob("*") if e.suffix in (".py", ".txt", ".rst"))
        shape = self._modules.find_shape("\n".join(e.read_text("utf-8", "replace") for e in files))
        return {"values": [], "found": found, "errors": errors, "shape": json.dumps(shape)}

    def _located(self, node: str, error: BaseException) -> list[Any]:
        *_, first = causes(error)
        places = (place_in(self._tests, each) for each in causes(error))
        place = next(filter(None, places), [node.partition("::")[0], None])
        return [*place, message_of(first, self._tests)]

    def _run_all(self, items: dict[tuple[str, int], pytest.Item]) -> None:
        tests = [
            (name, items.get((name, number)), room) for name, number, room in self._job["tests"]
        ]
        present = [item for _, item, _ in tests if item]
        following = dict(pairwise(present))
        for name, item, room in tests:
            loading = self._loading
            self._teacher.record = Record(
                room, notes=dict(loading.notes), lacked=set(loading.lacked)
            )
            self._states, self._failed, self._compared = [], None, ()
            if item is None:
                reply = self._uncollected(name)
            else:
                self._teacher.record.missing = next(
                    filter(None, map(missing_name, _needs(item))), ""
                )
                runtestprotocol(item, nextitem=following.get(item))
                reply = self._reply()
            self._send("ended", reply)

    def _uncollected(self, name: str) -> dict[str, Any]:
        errors = (e for node, e in self._errors.items() if node == "." or name.startswith(node))
        self._teacher.record = Record(**vars(self._loading))
        self._states, self._failed = ["failed"], (next(errors, LookupError("no such test")), ())
        reply = self._reply()
        return reply | {"loading": True} if "failure" in reply else reply

    def _reply(self) -> dict[str, Any]:
        record, states = self._teacher.record, self._states
        state = next((each for each in ("failed", "passed") if each in states), "skipped")
        test: dict[str, Any] = {"state": state, "tainted": self._is_tainted}
        test |= {"operators": sorted(record.operators), "gullible": record.gullible}
        reply: dict[str, Any] = {"values": [], "test": test, **record.notes}
        if state == "failed" and self._failed:
            error, compared = self._failed
            reply |= students_failure(record, error)
            test["line"] = place_in(self._tests, error)
            test |= details(self._teacher, error, compared)
            *_, first = causes(error)
            test["message"] = message_of(
                first if "doctest" in type(error).__module__ else error, self._tests
            )
        if record.uncrossed:
            test |= {"state": "uncrossed", "message": record.uncrossed}
        test["missing"] = record.missing
        return reply

    def _send(self, stop: str, reply: dict[str, Any] | None, printed: str = "") -> None:
        record = self._teacher.record
        printed = printed or ("" if self._is_tainted else record.printed)
        send(self._reports, [stop, reply, printed, " ".join(sorted(record.lacked))[:4000]])

    def _end(self, stop: str, cause: str) -> NoReturn:
        """Reports the current test, after which the session cannot go on."""
        if stop == "uncrossed":
            self._send("ended", {"values": [], "test": {"state": stop, "message": cause}})
        else:
            self._send(stop, None, cause)
        _exit(0)


def _needs(item: Any) -> Iterator[Any]:
    """Yields the parameters of a test, and the global things that its code names."""
    for value in getattr(getattr(item, "callspec", None), "params", {}).values():
        yield from value if type(value) in (list, tuple) else [value]
    function = inspect.unwrap(getattr(item, "function", None))  # type: ignore[arg-type]
    if code := getattr(function, "__code__", None):
        yield from map(function.__globals__.get, code.co_names)


def _source(item: Any) -> tuple[int, str]:
    """Returns the line and the text of a test, without its decorators: they hold other cases."""
    if not hasattr(item, "function"):
        return (item.location[1] or 0) + 1, item.dtest.docstring if hasattr(item, "dtest") else ""
    try:
        lines, first = inspect.getsourcelines(item.function)
    except (OSError, TypeError):
        return 1, ""
    start = next((n for n, e in enumerate(lines) if re.match(r"\s*(async )?def ", e)), 0)
    return first + start, inspect.cleandoc("\n" + "".join(lines[start:]))


def _load_directly(file: str, names: list[str]) -> None:
    """Lets the tests import the reference as plain pytest would."""
    from importlib.util import spec_from_file_location

    class Finder:
        def find_spec(self, name: str, *_: object) -> Any:
            return spec_from_file_location(name, file) if name.rpartition(".")[2] in names else None

    sys.meta_path.insert(0, Finder())
    sys.path.append(os.path.dirname(file))
