"""The sources behind paths, for the tools that read any document."""

from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TypeVar

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.opening import Progress, open_sources
from titlechain.workbench.titles.recognising import titles_apart

_T = TypeVar("_T")


def sources_in(
    files: Iterable[Path], progress: Progress | None = None
) -> Iterator[Source | TitlechainError]:
    """A source or an error for each file, beginning with those stored in title files."""
    titles, others = titles_apart(list(files))
    for title in titles:
        from titlechain.workbench.titles.examining import sources_of

        yield from sources_of(title)
    yield from open_sources(others, progress)


def from_each_source(
    files: Iterable[Path], progress: Progress | None, read: Callable[[Source], _T]
) -> Iterator[_T | TitlechainError]:
    """A defect met in one file does not cost the rest of a folder."""
    for source in sources_in(files, progress):
        try:
            result = source if isinstance(source, TitlechainError) else read(source)
        except TitlechainError as error:
            result = error
        except Exception as error:
            cause = f"titlechain failed on this file, which is a defect ({error!r})"
            result = TitlechainError(source.file, cause, "Please report it.")
        yield result
