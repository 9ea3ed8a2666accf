"""Writing reports to disk."""

from collections.abc import Sequence
from os import PathLike
from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.record.examination import Examination
from titlechain.reports.formats import ENDINGS, render
from titlechain.workbench.saving import check_output_path, write_whole


def write_report(examinations: Sequence[Examination], path: str | PathLike[str]) -> None:
    """Write a report in the format that the ending names. It never replaces a file examined."""
    target = Path(path)
    inputs = (Path(file) for one in examinations for file in (one.file, *one.sources))
    check_output_path(target, ENDINGS, inputs)
    if not examinations:
        raise TitlechainError(str(target), "there is nothing to report", "Examine a file first.")
    write_whole(target, render(target.suffix.lower(), examinations))
