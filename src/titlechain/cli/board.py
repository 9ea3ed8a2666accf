"""`titlechain board`. The web server is loaded only when it runs."""

from pathlib import Path
from typing import Annotated

import typer

from titlechain.cli.options import By, Reader, errors_reported


def board(
    paths: Annotated[
        list[Path] | None,
        typer.Argument(
            metavar="[PATH...]",
            help="Title files, or sources for a new one. By default, this folder's title files.",
            readable=False,
        ),
    ] = None,
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 9211,
    host: Annotated[
        str, typer.Option(metavar="ADDRESS", help="Any but a loopback address needs a token.")
    ] = "127.0.0.1",
    token: Annotated[
        str | None,
        typer.Option(
            envvar="TITLECHAIN_BOARD_TOKEN", help="A secret that every request must carry."
        ),
    ] = None,
    browser: Annotated[
        bool, typer.Option("--browser/--no-browser", help="Open the page, when run in a terminal.")
    ] = True,
    by: By = None,
    reader: Reader = "rules",
) -> None:
    """Check the work against its sources and decide what is open, in a browser."""
    from titlechain.board.serving import serve

    with errors_reported():
        serve(paths or [], host, port, token, by, browser, reader)
