"""Plain calls of a command, made without Typer's checks of their values.

Typer loads pydantic to check any parameter, which takes longer than examining an abstract. Paths,
switches and free text need no check. Every other call, and every wrong one, is left to Typer.
"""

import inspect
import sys
from collections.abc import Callable
from pathlib import Path
from typing import get_args

import typer
from typer.models import OptionInfo


def plain_arguments(command: Callable[..., None], words: list[str]) -> dict[str, object] | None:
    """The arguments for a command that takes paths and then options. None if it is not plain."""
    if sys.platform == "win32":  # where Typer also expands wildcards
        return None
    first, *others = inspect.signature(command).parameters.values()
    options: dict[str, tuple[str, object]] = {}
    for parameter in others:
        kind, option, *_ = (*get_args(parameter.annotation), None, None)
        if not isinstance(option, OptionInfo) or option.envvar or option.callback:
            return None
        flag = f"--{parameter.name.replace('_', '-')}" if option.default is ... else option.default
        options[str(flag)] = parameter.name, kind
    paths: list[Path] = []
    arguments: dict[str, object] = {first.name: paths}
    remaining = iter(words)
    for word in remaining:
        name, kind = options.get(word, ("", None))
        if not word.startswith("-"):
            paths.append(Path(word))
        elif kind is bool:
            arguments[name] = True
        elif kind in (str, str | None) and (value := next(remaining, None)):
            arguments[name] = value
        else:
            return None
    return arguments if paths else None


def call_directly(command: Callable[..., None], arguments: dict[str, object]) -> None:
    """Still inside Typer, which ends an interrupt, a closed pipe and an exit as it always does."""
    bare = typer.Typer(add_completion=False, pretty_exceptions_enable=False, rich_markup_mode=None)
    bare.command("call", add_help_option=False)(lambda: command(**arguments))
    bare(args=[], prog_name="titlechain")
