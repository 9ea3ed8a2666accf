"""Sorting the sources of an audit into title records and the documents that speak of them."""

from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from msgspec.structs import replace

from titlechain.audit.canonical import Ruling
from titlechain.audit.title.evidence import TitleWork
from titlechain.audit.title.recognising import is_about_title, is_an_opinion
from titlechain.evidence.source import Source
from titlechain.reading.gathered.combining import Weight
from titlechain.reading.gathered.reconciling import Reading
from titlechain.record.decisions import AuditOnly, Canonical
from titlechain.store.events import Added
from titlechain.store.log import Logged
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.standing import Standing
from titlechain.workbench.titles.title import Title


class Papers:
    """A title file's sources, or none, with loose ones beside them. Nothing is written."""

    def __init__(
        self, title: Title | None, loose: Sequence[Source], record: int | None = None
    ) -> None:
        now = title.now() if title else None
        dossier = now.dossier if now else Dossier([])
        kept = {choice.source for _, choice in dossier.chosen(AuditOnly)}
        stored = dict(now.sources) if now else {}
        new = {one.file: one for one in loose if one.file not in stored}
        in_use = {name: one for name, one in stored.items() if name not in dossier.removed} | new
        self.opinions_read_as_records = [
            name for name, one in stored.items() if name in in_use and _is_an_opinion_in(now, one)
        ]
        apart = {*kept, *self.opinions_read_as_records}
        evidence = {name: one for name, one in stored.items() if name not in apart}
        evidence |= {
            n: one for n, one in new.items() if is_about_title(one) and not is_an_opinion(one)
        }
        added = (Logged(0, _as_if_added(name), "") for name in new if name in evidence)
        whole = Dossier([*dossier.log, *added])
        standing = (title or Title(Path())).made_of(whole, evidence) if evidence else None
        self.works = list(_works(standing, record)) if standing else []
        self.unread = dict(standing.errors) if standing else {}
        self.records = _files_of(standing, None) if standing else set()
        others = self.records - _files_of(standing, record) if standing else set()
        sources = in_use | {name: stored[name] for name in kept}
        self.sources = [one for name, one in sources.items() if name not in others]
        self.rulings = [Ruling(d.id, c.concept, c.value) for d, c in dossier.chosen(Canonical)]


def _is_an_opinion_in(standing: Standing | None, source: Source) -> bool:
    return standing is not None and is_an_opinion(source) and len(standing.sources) > 1


def _as_if_added(name: str) -> Added:
    return Added(
        at="", by="", summary="", source=name, given_as=name, size=0, sha256="", reading=""
    )


def _files_of(standing: Standing, record: int | None) -> set[str]:
    return {
        file
        for number, gathering in standing.records.items()
        if record in (None, number)
        for part in gathering.parts
        for file in part.printed.sources or (part.printed.file,)
    }


def _works(standing: Standing, record: int | None) -> Iterator[TitleWork]:
    for number, gathering in standing.records.items():
        if record in (None, number):
            results = standing.examinations(number)
            excluded = {e.entry for result in results for e in result.entries if e.excluded_by}
            readings = list(_readings(standing, number, excluded))
            yield TitleWork(gathering.as_decided, readings, results)


def _readings(standing: Standing, number: int, excluded: Collection[str]) -> Iterator[Reading]:
    gathering = standing.records[number]
    printed = [part.printed for part in gathering.parts]
    replaced = {
        old
        for part in gathering.parts
        for old in gathering._contribution(part, part.printed).replaces
    }
    for part, ids in zip(gathering.parts, gathering.ids, strict=True):
        if part.weight is Weight.TYPED_IN or part.printed.file in replaced:
            continue
        corrected = gathering._corrected(part, ids, printed)
        for entry, entry_id, source in zip(corrected.entries, ids, part.sources, strict=True):
            if entry_id not in excluded:
                yield Reading(
                    replace(entry, id=entry_id), [], source, part.weight is Weight.INSTRUMENT
                )
