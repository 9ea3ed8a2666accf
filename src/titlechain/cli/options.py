"""Options that several commands take, and how their errors end a command."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated

import typer

from titlechain.cli.run import EXIT_UNUSABLE, complain
from titlechain.evidence.notices import TitlechainError

Paths = Annotated[
    list[Path],
    typer.Argument(metavar="PATH...", help="Files, folders or title files.", readable=False),
]
TitlePath = Annotated[
    Path, typer.Argument(metavar="NAME.title", help="The title file.", readable=False)
]
Standard = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|FILE",
        help="practice, tc-9 or a rulebook file. The default is a title file's own, or practice.",
    ),
]
AsOf = Annotated[
    str | None, typer.Option(metavar="DATE", help="Give ownership on this day, such as 1975-06-30.")
]
Mappings = Annotated[
    list[str] | None,
    typer.Option(
        "--map", metavar="HEADING=FIELD", help="Say which field a heading holds. Repeatable."
    ),
]
By = Annotated[
    str | None,
    typer.Option(
        metavar="NAME", help="Who you are. The default is TITLECHAIN_EXAMINER or your login."
    ),
]
Reader = Annotated[
    str,
    typer.Option(
        metavar="rules|model|auto",
        help="Let a model propose too: for everything, or only for what the rules held.",
    ),
]
Json = Annotated[bool, typer.Option("--json", help="Print JSON, one object a line.")]


def pairs(option: str, texts: list[str] | None, example: str) -> list[tuple[str, str]]:
    for text in texts or ():
        if "=" not in text:
            raise TitlechainError(option, f'"{text}" has no "="', f"Write it like {example}.")
    return [(left, right) for left, _, right in (text.rpartition("=") for text in texts or ())]


def columns_of(mappings: list[str] | None) -> dict[str, str]:
    return dict(pairs("--map", mappings, '--map "Seller=grantor"'))


@contextmanager
def errors_reported() -> Iterator[None]:
    try:
        yield
    except TitlechainError as error:
        complain(f"error: {error}")
        raise typer.Exit(EXIT_UNUSABLE) from None
