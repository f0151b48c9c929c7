"""The commands and their arguments. Each imports its own work, so that `--help` is quick."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from grader.cli.terminal import follow_course, in_spoken, say, speak, warn
from grader.cli.usage import Commands

app = typer.Typer(
    cls=Commands,
    help="Grades a programming class against reference solutions.",
    add_completion=False,
    no_args_is_help=True,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


class Lang(StrEnum):
    en = "en"
    de = "de"


def _speak(lang: Lang | None) -> Lang | None:
    if lang:
        speak(str(lang))
    return lang


def _follow(course: Path) -> Path:
    follow_course(course)
    return course


CourseOption = Annotated[
    Path,
    typer.Option(
        "--course",
        callback=_follow,
        metavar="DIR",
        help="The folder with tasks.yaml. Default: this one.",
        show_default=False,
    ),
]
JobsOption = Annotated[
    int | None, typer.Option(min=1, metavar="N", help="Cases run at once. Default: one a core.")
]
OutOption = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="The folder of the reports. Default: the course's reports/."),
]
LangOption = Annotated[
    Lang | None,
    typer.Option(
        callback=_speak, help="The language to speak and write in. Default: the course's."
    ),
]
TrustOption = Annotated[
    bool, typer.Option("--trust", help="Run student code even where it cannot be confined.")
]
JunitOption = Annotated[
    Path | None, typer.Option(metavar="FILE", help="Also write the results as JUnit XML.")
]


def _tell_more(wanted: bool) -> None:
    if wanted:
        import logging

        def translate(record: logging.LogRecord) -> bool:
            record.msg = in_spoken(record.msg)
            return True

        logging.basicConfig(format="%(relativeCreated)6d ms  %(message)s")
        logging.getLogger("grader").addFilter(translate)
        logging.getLogger("grader").setLevel(logging.INFO)


def _show_version(wanted: bool) -> None:
    if wanted:
        from importlib.metadata import version

        print(f"course-grader {version('course-grader')}")
        raise typer.Exit


def _start_second_worker(jobs: int | None = None) -> None:
    from grader.execution.pool import start_second
    from grader.languages.registry import HOSTS

    start_second(HOSTS, jobs)


Verbose = Annotated[
    bool, typer.Option("--verbose", callback=_tell_more, help="Tell each step on standard error.")
]


@app.callback()
def options(
    context: typer.Context,
    version: Annotated[
        bool, typer.Option("--version", callback=_show_version, help="Show the version.")
    ] = False,
    lang: LangOption = None,
    verbose: Verbose = False,
) -> None:
    """Takes the options that stand before a command."""
    if lang:
        context.default_map = {str(context.invoked_subcommand): {"lang": str(lang)}}


@app.command()
def grade(
    source: Annotated[
        Path | None,
        typer.Argument(help="A download, or a folder or zip. Default: the course's submissions/."),
    ] = None,
    course: CourseOption = Path(),
    out: OutOption = None,
    gradebook: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="The platform's gradebook to fill in, as CSV."),
    ] = None,
    column: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The gradebook's column. Default: the course's title."),
    ] = None,
    task: Annotated[
        list[str] | None, typer.Option(metavar="ID", help="Grade and count only this task.")
    ] = None,
    student: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="Grade only this student, and keep the others' results."),
    ] = None,
    jobs: JobsOption = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Run every case afresh, and keep nothing.")
    ] = False,
    lang: LangOption = None,
    trust: TrustOption = False,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Run the cases on a dask cluster.")
    ] = None,
    reveal: Annotated[
        bool,
        typer.Option("--reveal", help="After the deadline: show hidden cases and a solution too."),
    ] = False,
    junit: JunitOption = None,
    verbose: Verbose = False,
) -> None:
    """Grade a class, and write a page for it and for each student."""
    _start_second_worker(jobs)
    from grader.classroom.students import Request
    from grader.cli.grade import run
    from grader.grading.workers import Options

    options = Options(jobs, not no_cache, trust, scheduler, reveal=reveal)
    request = Request(source, gradebook, column, tuple(task or ()), students=tuple(student or ()))
    raise typer.Exit(run(course, request, out, lang, options, junit))


@app.command()
def review(
    course: CourseOption = Path(),
    out: OutOption = None,
    port: Annotated[
        int,
        typer.Option(
            min=0,
            max=65535,
            metavar="N",
            help="The port. Default: any free one.",
            show_default=False,
        ),
    ] = 0,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    marker: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="Who is marking. Default: your login name."),
    ] = None,
    lang: LangOption = None,
    trust: TrustOption = False,
    verbose: Verbose = False,
) -> None:
    """Settle reviews, and mark by hand, in your browser."""
    from grader.cli.review import Wishes, run

    raise typer.Exit(run(course, out, lang, Wishes(port, not no_browser, marker, trust)))


@app.command()
def similar(
    course: CourseOption = Path(),
    out: OutOption = None,
    against: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="Also compare with these earlier or public solutions."),
    ] = None,
    lang: LangOption = None,
    verbose: Verbose = False,
) -> None:
    """List the pairs of solutions that are alike enough to look at."""
    from grader.cli.similar import run

    run(course, out, against or [], lang)


@app.command()
def term(
    weeks: Annotated[
        list[Path], typer.Argument(metavar="DIR...", help="Each week's reports, or its course.")
    ],
    out: Annotated[
        Path,
        typer.Option(
            metavar="DIR", help="Where to write. Default: this folder.", show_default=False
        ),
    ] = Path(),
    weights: Annotated[
        str | None,
        typer.Option(metavar="LIST", help="One for each week, as 1,1,2. Default: by its points."),
    ] = None,
    drop: Annotated[
        int,
        typer.Option(
            min=0, metavar="N", help="Leave out each student's N lowest weeks.", show_default=False
        ),
    ] = 0,
    passing: Annotated[
        str | None, typer.Option("--pass", metavar="PERCENT", help="What it takes to pass.")
    ] = None,
    missing_is_zero: Annotated[
        bool,
        typer.Option("--missing-is-zero", help="Count a week that lacks a student as 0 for them."),
    ] = False,
    lang: LangOption = None,
    verbose: Verbose = False,
) -> None:
    """Join several weeks' results into one table."""
    from grader.cli.term import Wishes, run

    run(weeks, out, lang, Wishes(weights, drop, passing, missing_is_zero))


@app.command()
def check(
    path: Annotated[
        Path | None, typer.Argument(help="Your file, folder or task. Default: all your work here.")
    ] = None,
    course: CourseOption = Path(),
    page: Annotated[
        bool, typer.Option("--open", help="Open a page with more detail, and with hints.")
    ] = False,
    watch: Annotated[bool, typer.Option("--watch", help="Check again on each save.")] = False,
    own_input: Annotated[
        str | None,
        typer.Option("--input", metavar="INPUT", help="Run the code on a call, or on a file."),
    ] = None,
    junit: JunitOption = None,
    lang: LangOption = None,
    trust: TrustOption = False,
    verbose: Verbose = False,
) -> None:
    """Check your own work before you hand it in."""
    _start_second_worker()
    from grader.cli.check import Wishes, run

    if path and course == Path():
        follow_course(course, path)
    raise typer.Exit(run(path, course, lang, trust, Wishes(junit, page, watch, own_input)))


@app.command()
def replay(
    student: Annotated[str, typer.Argument(help="A name or id.")],
    case: Annotated[
        str | None,
        typer.Argument(help="Such as stats.mean.random-3. Default: the first that failed."),
    ] = None,
    course: CourseOption = Path(),
    source: Annotated[
        Path | None,
        typer.Option(metavar="PATH", help="The submissions. Default: those of the last run."),
    ] = None,
    out: OutOption = None,
    lang: LangOption = None,
    trust: TrustOption = False,
    verbose: Verbose = False,
) -> None:
    """Run one student's case again, and show its input, both answers and the output."""
    from grader.classroom.students import Request
    from grader.cli.replay import run

    raise typer.Exit(run(course, Request(source, students=(student,)), case, out, lang, trust))


@app.command()
def verify(
    course: CourseOption = Path(),
    jobs: JobsOption = None,
    junit: JunitOption = None,
    mutants: Annotated[
        bool,
        typer.Option("--mutants", help="Also list changes to the reference that no case catches."),
    ] = False,
    budget: Annotated[
        int | None,
        typer.Option(min=1, metavar="SECONDS", help="The time for --mutants. Default: 120."),
    ] = None,
    lang: LangOption = None,
    verbose: Verbose = False,
) -> None:
    """Check that the course itself is sound."""
    from grader.cli.verify import run

    raise typer.Exit(run(course, jobs, junit, budget or (120 if mutants else None)))


@app.command()
def handout(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    course: CourseOption = Path(),
    lang: LangOption = None,
    verbose: Verbose = False,
) -> None:
    """Write the students' copy of the course, with nothing secret in it."""
    from grader.grading.workers import checked_course
    from grader.handout.contents import write_handout
    from grader.wording import Wording

    checked = checked_course(course)
    words = Wording(str(lang or checked.settings.lang))
    for notice in write_handout(checked, folder, words.lang):
        warn(words(notice))
    say(words("handout_written", folder=str(folder)))


@app.command()
def gradescope(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="The zip to write.")],
    course: CourseOption = Path(),
    lang: LangOption = None,
    verbose: Verbose = False,
) -> None:
    """Write the course's autograder for Gradescope."""
    from grader.grading.workers import checked_course
    from grader.handout.gradescope import write_autograder
    from grader.wording import Wording

    checked = checked_course(course)
    words = Wording(str(lang or checked.settings.lang))
    points = write_autograder(checked, file, words.lang)
    say(words("autograder_written", file=str(file), points=points))


@app.command()
def init(
    folder: Annotated[Path, typer.Argument(metavar="DIR")],
    course: CourseOption = Path(),
    ci: Annotated[
        bool,
        typer.Option("--ci", help="Instead, add GitHub and GitLab workflows to the course in DIR."),
    ] = False,
    source: Annotated[
        Path | None,
        typer.Option(
            "--from",
            metavar="FOLDER",
            help="Make it of your solutions and tests, or of a Gradescope autograder.",
        ),
    ] = None,
    lang: LangOption = None,
    verbose: Verbose = False,
) -> None:
    """Write a small course that grades at once, or one that grades with your tests."""
    from grader.wording import told

    if source:
        from grader.errors import GraderError
        from grader.moving.move import move_in

        speak(written := str(lang or Lang.en))
        if ci:
            raise GraderError(told("move_with_ci"))
        for line in move_in(source, folder, written):
            say(line)
    elif ci:
        from grader.grading.workers import checked_course
        from grader.handout.ci import write_ci

        follow_course(folder)
        for file in write_ci(checked_course(folder)):
            say(told("init_kept", file=file))
        say(told("init_commit"))
    else:
        from grader.course.create import create_course

        speak(written := str(lang or Lang.en))
        create_course(folder, written)
        say(told("init_written", folder=folder))


@app.command()
def doctor(
    course: CourseOption = Path(), lang: LangOption = None, verbose: Verbose = False
) -> None:
    """Show which languages and protections work on this machine."""
    from grader.cli.doctor import run

    run()
