"""Tables and paragraphs in which a record's words are never taken for markup."""

from collections.abc import Iterable, Sequence

from rich import box
from rich.console import Console
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from titlechain.cli.run import printable

_WIDTH_WHEN_REDIRECTED = 110
VERDICT_STYLES = {"CLEAN": "bold green", "BROKEN": "bold red", "HOLD": "bold yellow"}


class Screen:
    def __init__(self) -> None:
        self._console = Console(highlight=False, emoji=False)
        if not self._console.is_terminal:
            self._console.width = _WIDTH_WHEN_REDIRECTED

    def line(self, *parts: str | tuple[str, str], indent: int = 0, wrap: bool = True) -> None:
        text = Text.assemble(
            *((printable(p), "") if isinstance(p, str) else (printable(p[0]), p[1]) for p in parts)
        )
        self._console.print(
            Padding(text, (0, 0, 0, indent), expand=False) if indent else text, soft_wrap=not wrap
        )

    def heading(self, title: str) -> None:
        self.line()
        self.line((title, "bold"))

    def table(
        self,
        title: str,
        headings: Sequence[str],
        rows: Iterable[Sequence[str]],
        unbroken: Sequence[str] = (),
    ) -> None:
        """A table with no rows, and a column with no text, are left out."""
        rows = list(rows)
        if not rows:
            return
        used = [n for n in range(len(headings)) if any(row[n] for row in rows)]
        table = Table(
            box=box.SIMPLE_HEAD,
            show_edge=False,
            pad_edge=False,
            padding=(0, 1, 0, 0),
            header_style="dim",
        )
        for n in used:
            short = headings[n] in unbroken and max(len(row[n]) for row in rows) < 22
            table.add_column(headings[n], no_wrap=short, overflow="fold")
        for row in rows:
            table.add_row(*(Text(printable(row[n])) for n in used))
        self.heading(title)
        self._console.print(table)
