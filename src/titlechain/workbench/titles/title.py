"""An open title file, which remembers what it has read between one change and the next."""

import getpass
import os
from collections.abc import Mapping
from datetime import date, datetime
from pathlib import Path

from titlechain.evidence.source import Source
from titlechain.evidence.wording import storable
from titlechain.reading.drafts import Field
from titlechain.rulebook.loading import Rulebook
from titlechain.store.events import Placed
from titlechain.store.title_file import TitleFile, to_read
from titlechain.workbench.titles.dossier import Dossier, rulebook_of
from titlechain.workbench.titles.placing import Destination
from titlechain.workbench.titles.shelf import Shelf
from titlechain.workbench.titles.standing import Examined, Standing


class Title:
    """`book` and `columns` go before the file's own, for one examination."""

    def __init__(
        self, path: Path, book: Rulebook | None = None, columns: Mapping[str, Field] | None = None
    ) -> None:
        self.path, self._book, self._columns = path, book, dict(columns or {})
        self._sources: dict[tuple[str, str], Source] = {}
        self._examined: Examined = {}
        self._shelf: tuple[object, Shelf] | None = None
        self._last: tuple[object, Standing] | None = None

    def now(self) -> Standing:
        with to_read(self.path) as file:
            key, last = (file.head, date.today()), self._last
            if last and last[0] == key:
                return last[1]
            dossier, sources = self._load(file)
        standing = self.made_of(dossier, sources)
        self._last = (key, standing)
        return standing

    def within(self, file: TitleFile, to: Destination = None) -> Standing:
        """As a writer sees it, with what it has not yet committed."""
        return self.made_of(*self._load(file), to)

    def made_of(
        self, dossier: Dossier, sources: Mapping[str, Source], to: Destination = None
    ) -> Standing:
        columns = dossier.columns | self._columns
        key, kept = (dossier.standard, columns, date.today()), self._shelf
        if not kept or kept[0] != key:
            book = self._book or rulebook_of(dossier.standard)
            kept = self._shelf = (key, Shelf(book, columns, date.today()))
        return Standing(str(self.path), dossier, sources, kept[1], self._examined, to)

    def remember(self, reading: str, source: Source) -> None:
        self._sources[source.file, reading] = source

    def _load(self, file: TitleFile) -> tuple[Dossier, dict[str, Source]]:
        dossier = Dossier(file.log)
        for name, stored in dossier.sources.items():
            if (name, stored.reading) not in self._sources:
                self.remember(stored.reading, file.reading(stored.reading, name))
        sources = {name: self._sources[name, one.reading] for name, one in dossier.sources.items()}
        return dossier, sources


def log_places(file: TitleFile, standing: Standing, by: str) -> None:
    """Fixes the record and the id of every entry that has neither in the log."""
    for number, gathering in standing.records.items():
        for source, part, anchors in gathering.unlogged():
            ids = [anchor.entry for anchor in anchors]
            listed = (
                ", ".join(ids) if len(ids) < 6 else f"{len(ids)} entries, {ids[0]} to {ids[-1]}"
            )
            summary = f"{source} is read into record {number}{': ' * bool(ids)}{listed}."
            file.append(
                Placed(
                    at=timestamp(),
                    by=by,
                    summary=summary,
                    source=source,
                    part=part,
                    record=number,
                    anchors=anchors,
                )
            )


def timestamp() -> str:
    return datetime.now().astimezone().isoformat(timespec="seconds")


def examiner(given: str | None = None) -> str:
    name = (given or "").strip() or os.environ.get("TITLECHAIN_EXAMINER", "").strip()
    try:
        return storable(name or getpass.getuser())
    except (KeyError, OSError):
        return "unknown"
