"""Which outcomes run again, and which the cache keeps."""

import _thread
import json
import signal
import threading
import time
from types import SimpleNamespace

import pytest

from grader.execution.model import Limits, Outcome, Program, Run, Runtime, Stop
from grader.grading.cache import Cache
from grader.grading.runner import Runner

PROGRAM = Program(files={"work.py": b""}, entry="work.py", language="Python")
RUN = Run(calls=(), limits=Limits(time=1, memory=64, output=1))
ANSWER = Outcome(Stop.ENDED, reply='{"values":[1]}', status=0)
NO_THREAD = {"kinds": ["RuntimeError"], "text": "", "frames": [], "blocked": "processes"}
BY_LOAD = {
    "waited": Outcome(Stop.WALL),
    "just-over": ANSWER._replace(cpu=1.2),
    "killed": Outcome(Stop.ENDED, status=-9),
    "terminated": Outcome(Stop.ENDED, status=-15),
    "interpreter-died": Outcome(Stop.FAILED),
    "too-many-at-once": Outcome(Stop.PROCESSES),
    "thread-refused": ANSWER._replace(reply=json.dumps({"values": [], "failure": NO_THREAD})),
    "refusal-caught": ANSWER._replace(lacked="processes"),
}
BY_THE_CODE = {
    "answer": ANSWER,
    "far-over": Outcome(Stop.TIME, cpu=1.6),
    "memory": Outcome(Stop.MEMORY),
    "crash": Outcome(Stop.ENDED, status=-11),
}


class Scripted:
    """An executor that gives these outcomes in turn, and then the last one for ever."""

    slots = 1
    runtime = Runtime(versions=(("Python", "3"),), protection="", unconfined=None)

    def __init__(self, outcomes):
        self.outcomes = list(outcomes)

    def run(self, program, runs):
        return [self.outcomes.pop(0) if self.outcomes[1:] else self.outcomes[0]]

    def close(self):
        pass


def counted(folder, *outcomes):
    with Runner(Scripted(outcomes), Cache(folder)) as runner:
        [outcome] = runner.outcomes(PROGRAM, [RUN])
    return outcome


@pytest.mark.parametrize("name", BY_LOAD)
def test_what_load_may_have_caused_runs_again_and_the_clear_outcome_is_kept(name, tmp_path):
    assert counted(tmp_path, BY_LOAD[name], ANSWER) == ANSWER
    assert counted(tmp_path, Outcome(Stop.MEMORY)) == ANSWER


@pytest.mark.parametrize("name", BY_LOAD)
def test_what_load_may_have_caused_is_not_kept_however_often_it_happens(name, tmp_path):
    assert counted(tmp_path, BY_LOAD[name]) != ANSWER
    assert counted(tmp_path, ANSWER) == ANSWER


@pytest.mark.parametrize("name", BY_THE_CODE)
def test_what_the_code_caused_runs_once(name, tmp_path):
    other = Outcome(Stop.OUTPUT)
    assert counted(tmp_path, BY_THE_CODE[name], other) == BY_THE_CODE[name]
    assert counted(tmp_path, other) == BY_THE_CODE[name]


def test_a_case_survives_being_killed_twice(tmp_path):
    assert counted(tmp_path, BY_LOAD["killed"], BY_LOAD["interpreter-died"], ANSWER) == ANSWER


def test_ctrl_c_is_noticed_where_it_wakes_no_waiting_thread():
    """That is so on Windows, and `interrupt_main` wakes none either."""
    noticed, waited = threading.Event(), []

    def work(_):
        time.sleep(0.05)
        _thread.interrupt_main()
        waited.append(noticed.wait(10))

    executor = SimpleNamespace(slots=1, close=noticed.set)
    previous = signal.signal(signal.SIGINT, signal.default_int_handler)
    with pytest.raises(KeyboardInterrupt), Runner(executor, Cache(None)) as runner:
        list(runner.each(work, [1]))
    signal.signal(signal.SIGINT, previous)
    assert waited == [True]


def test_idle_threads_help_with_a_students_tasks():
    both = threading.Barrier(2, timeout=60)

    def task(number):
        both.wait()  # Alone, a thread would wait in vain.
        return -number

    with Runner(Scripted([ANSWER]), Cache(None)) as runner:
        found = runner.each(lambda tasks: runner.with_help(task, tasks), [[1, 2]])
        assert list(found) == [[-1, -2]]


def test_busy_threads_never_wait_for_each_others_help():
    with Runner(Scripted([ANSWER]), Cache(None)) as runner:
        found = runner.each(lambda tasks: runner.with_help(str, tasks), [range(3)] * 50)
        assert list(found) == [["0", "1", "2"]] * 50
    assert runner.with_help(str, range(3)) == ["0", "1", "2"]  # With the threads gone.
