"""Writing reports to disk, whole or not at all."""

import os
import secrets
from collections.abc import Iterable, Sequence
from os import PathLike
from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.record.examination import Examination
from titlechain.reports.formats import ENDINGS, render


def write_report(examinations: Sequence[Examination], path: str | PathLike[str]) -> None:
    """Write a report in the format that the ending names. It never replaces a file examined."""
    target = Path(path)
    check_report_path(
        target, (Path(file) for one in examinations for file in (one.file, *one.sources))
    )
    if not examinations:
        raise TitlechainError(str(target), "there is nothing to report", "Examine a file first.")
    write_whole(render(target.suffix.lower(), examinations), target, "report")


def write_whole(content: bytes, target: Path, what: str) -> None:
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)
    except OSError as error:
        cause = f"the {what} could not be written ({error.strerror})"
        raise TitlechainError(
            str(target),
            cause,
            "Close it if it is open in another program, or choose another place.",
        ) from None
    finally:
        draft.unlink(missing_ok=True)


def check_report_path(target: Path, inputs: Iterable[Path]) -> None:
    if target.suffix.lower() not in ENDINGS:
        raise TitlechainError(
            str(target),
            "the report's format is not known from this ending",
            f"End the name with {', '.join(ENDINGS)}.",
        )
    if not target.parent.is_dir():
        raise TitlechainError(
            str(target), "its folder does not exist", "Create the folder, or choose another."
        )
    if target.exists() and any(source.exists() and source.samefile(target) for source in inputs):
        raise TitlechainError(
            str(target),
            "this is one of the files being examined, and would be replaced",
            "Give the report another name or folder.",
        )
