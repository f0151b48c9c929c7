"""Puts Typer's help, and its complaints about a command line, into the terminal's language."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from typing import Any

import typer
from typer.core import TyperGroup

from grader.cli.terminal import follow_course, in_spoken, speak, warn

_COMPLAINTS = {
    "usage_no_command": r"No such command '(?P<name>.*?)'",
    "usage_no_option": r"No such option:? '?(?P<name>[^ ']*)",
    "usage_missing_command": r"Missing command",
    "usage_missing_argument": r"Missing argument '(?P<name>.*?)'",
    "usage_missing_value": r"Option '(?P<name>.*?)' requires",
    "usage_takes_no_value": r"Option '(?P<name>.*?)' does not take",
    "usage_extra": r"Got unexpected extra argument\S* \((?P<name>.*)\)",
    "usage_lang": r"Invalid value for '--lang'",
    "usage_jobs": r"Invalid value for '--jobs'",
    "usage_budget": r"Invalid value for '--budget'",
    "usage_other": r"(?P<name>.*)",
}
_MEANT = re.compile(r"(?:Did you mean|Possible options:) ([^?)]+)")


class Commands(TyperGroup):
    """Its contexts are `Any`, as Typer's versions take them from different packages."""

    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # Typer may complain before it has come to these options.
        lang = _value_of("--lang", args)
        speak(lang if lang in ("en", "de") else None)
        follow_course(Path(_value_of("--course", args) or "."))
        if lang == "de" and "--help" in args:
            name = next((each for each in args if each in self.commands), None)
            typer.echo(_help(ctx, name, self.commands[name] if name else self))
            ctx.exit()
        if not args:  # Typer shows its help by way of a complaint.
            return super().parse_args(ctx, args)
        with _complaining(ctx):
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        with _complaining(ctx):
            return super().invoke(ctx)


def _value_of(option: str, args: list[str]) -> str | None:
    words = [word for each in args for word in each.split("=", 1)]
    return dict(pairwise(words)).get(option)


@contextmanager
def _complaining(ctx: Any) -> Iterator[None]:
    try:
        yield
    except Exception as error:
        if not hasattr(error, "format_message"):
            raise
        from grader.wording import told

        command = " ".join(filter(None, (ctx.command_path, ctx.invoked_subcommand)))
        if in_spoken(advice := told("usage_see_help", command=command)) == advice:
            raise  # Typer's own words are English.
        said = error.format_message()
        key, found = next((k, m) for k, each in _COMPLAINTS.items() if (m := re.match(each, said)))
        meant = [
            " " + told("usage_meant", name=each) for each in _MEANT.findall(said.replace("'", ""))
        ]
        warn(told(key, name=found.groupdict().get("name")) + (meant[0] if meant else ""))
        warn(advice)
        raise typer.Exit(2) from None


def _help(ctx: Any, name: str | None, command: Any) -> str:
    """Returns the German help. The catalogue has each English text too, by which it is found."""
    from grader.wording import Wording, catalogue

    words = Wording("de")
    german = {text: catalogue("de")[key] for key, text in catalogue("en").items() if "help_" in key}
    arguments = [each for each in command.params if each.param_type_name == "argument"]
    options = [each for each in command.params if each not in arguments]
    commands = getattr(command, "commands", {})
    sections = {
        "help_arguments": [(_label(each), each.help) for each in arguments if each.help],
        "help_options": [(_label(each), each.help) for each in options],
        "help_commands": [(title, each.help) for title, each in commands.items()],
    }
    call = (ctx.command_path, name or words("help_command"), *map(_label, arguments))
    page = ctx.make_formatter()
    page.write_text(words("help_usage", call=" ".join(call)))
    page.write_paragraph()
    page.write_text(german[command.help])
    for heading, rows in sections.items():
        if rows:
            with page.section(words(heading)):
                page.write_dl([(label, german[text]) for label, text in rows])
    return str(page.getvalue()).rstrip()


def _label(parameter: Any) -> str:
    if parameter.param_type_name == "argument":
        name = str(parameter.metavar or parameter.name).upper()
        return name if parameter.required else f"[{name}]"
    value = "en|de" if parameter.name == "lang" else parameter.metavar
    return " ".join(filter(None, (parameter.opts[0], value)))
