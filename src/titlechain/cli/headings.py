"""What `titlechain headings` prints."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import msgspec

from titlechain.cli.progress import ocr_progress
from titlechain.cli.run import EXIT_UNUSABLE, complain
from titlechain.evidence.notices import TitlechainError
from titlechain.headings.model import Role
from titlechain.workbench.examining import files_under
from titlechain.workbench.headings import FileHeadings, UnitRow, headings_of_files
from titlechain.workbench.readers import model_for

_NOTABLE = (Role.PRIMARY_TITLE, Role.SUBTITLE, Role.BYLINE, Role.HOLD)


def print_headings(paths: list[Path], json: bool, every_line: bool, reader: str) -> int:
    """Returns the exit code."""
    files = files_under(paths)
    if not files:
        complain(f"error: {paths[0]}: the folder holds no files. Give a folder of documents.")
        return EXIT_UNUSABLE
    code, model = 0, model_for(reader, complain)
    with ocr_progress() as progress:
        for result in headings_of_files(files, progress, model):
            if isinstance(result, TitlechainError):
                complain(f"error: {result}")
                code = EXIT_UNUSABLE
                continue
            for page, fault in result.unread_pages.items():
                complain(f"warning: {result.file}, page {page}: the page is {fault}.")
            if json:
                print(msgspec.json.encode(result).decode())
            else:
                _print_readably(result, every_line)
    if model:
        model.report_usage()
    return code


def _print_readably(result: FileHeadings, every_line: bool) -> None:
    from titlechain.cli.screen import Screen

    screen = Screen()
    screen.line((result.file, "bold"), wrap=False)
    screen.table(
        "Units",
        ("Pages", "Title", "Kind", "Lines", "Hold"),
        map(_unit_row, result.units),
        unbroken=("Pages", "Kind", "Lines"),
    )
    shown = [line for line in result.lines if every_line or line.role in _NOTABLE]
    screen.table(
        "Lines",
        ("Line", "Page", "Role", "Text"),
        ((line.id, str(line.page), line.role, line.text.strip()) for line in shown),
        unbroken=("Line", "Page", "Role"),
    )
    counts = Counter(line.role for line in result.lines)
    tally = ", ".join(f"{counts[role]} {role}" for role in Role if counts[role])
    screen.line()
    screen.line(f"Roles: {tally or 'none'}.", "" if every_line else " Add --lines to see each.")
    screen.line()


def _unit_row(unit: UnitRow) -> Sequence[str]:
    first, last = unit.pages[0], unit.pages[-1]
    return (
        str(first) if first == last else f"{first}-{last}",
        unit.title,
        unit.title_kind,
        " ".join(unit.title_lines or unit.held_lines),
        f"{unit.hold}: {unit.why}" if unit.hold else "",
    )
