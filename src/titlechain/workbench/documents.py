"""The sources behind paths, for the tools that read any document."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.opening import Progress, open_sources
from titlechain.workbench.titles.recognising import titles_apart


def sources_in(
    files: Iterable[Path], progress: Progress | None = None
) -> Iterator[Source | TitlechainError]:
    """A source or an error for each file, beginning with those stored in title files."""
    titles, others = titles_apart(list(files))
    for title in titles:
        from titlechain.workbench.titles.examining import sources_of

        yield from sources_of(title)
    yield from open_sources(others, progress)
