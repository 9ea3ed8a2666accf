"""A title file given where a source could be."""

from collections.abc import Mapping
from datetime import date
from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.reading.drafts import Field
from titlechain.record.examination import Examination
from titlechain.rulebook.loading import Rulebook
from titlechain.store.title_file import to_read
from titlechain.workbench.job import Outcome
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.standing import Standing
from titlechain.workbench.titles.title import Title


def examine_title(
    path: Path, book: Rulebook | None, as_of: date | None, columns: Mapping[str, Field]
) -> list[Outcome]:
    try:
        standing = Title(path, book, columns).now()
    except TitlechainError as error:
        return [error]
    return outcomes_of(standing, [tract.examination for tract in standing.tracts(as_of)])


def outcomes_of(standing: Standing, results: list[Examination]) -> list[Outcome]:
    errors = [
        TitlechainError(f"{standing.file}, {name}", error.cause, error.next_step, error.place)
        for name, error in standing.errors.items()
    ]
    return [*results, *errors] or [_empty(Path(standing.file))]


def sources_of(path: Path) -> list[Source | TitlechainError]:
    try:
        with to_read(path) as file:
            dossier = Dossier(file.log)
            in_use = (one for name, one in dossier.sources.items() if name not in dossier.removed)
            return [file.reading(one.reading, one.source) for one in in_use] or [_empty(path)]
    except TitlechainError as error:
        return [error]


def _empty(path: Path) -> TitlechainError:
    return TitlechainError(str(path), "it holds no sources", "Put some in with titlechain add.")
