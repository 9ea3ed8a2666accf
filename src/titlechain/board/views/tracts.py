"""The list of tracts, and the head of one tract's page."""

from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.wording import counted
from titlechain.record.decisions import ENTRY_FIELDS, HEADER_FIELDS
from titlechain.record.examination import Examination
from titlechain.record.instruments import Record
from titlechain.record.kinds import InstrumentClass
from titlechain.reports.content import scope
from titlechain.workbench.titles.standing import Standing
from titlechain.workbench.titles.title import Title

_CAPTION_EVIDENCE = {
    "Tract": "tract",
    "County": "county",
    "State": "state",
    "Gross acres": "gross_acres",
    "Unit acres": "unit_acres",
    "Estate examined": "estate",
    "Certified through": "certified",
    "Root owner": "root_owner",
}


class Shown(NamedTuple):
    """`parts` are the examinations of one record, which has several if its land was divided."""

    standing: Standing
    record: int
    part: int
    parts: list[Examination]

    @property
    def result(self) -> Examination:
        return self.parts[self.part]

    @property
    def as_read(self) -> Record:
        return self.standing.with_decisions(self.record)


def listed_files(titles: Mapping[str, Title]) -> list[dict[str, object]]:
    return [_listed(key, title) for key, title in titles.items() if title.path.exists()]


def _listed(key: str, title: Title) -> dict[str, object]:
    try:
        standing = title.now()
    except TitlechainError as error:
        return {"file": key, "head": None, "tracts": [], "errors": [str(error)]}
    tracts = [
        {
            "record": record,
            "part": part,
            "name": scope.tract_name(result),
            "verdict": result.verdict,
            "decided": result.verdict_as_printed is not None,
            "summary": _summary(result),
        }
        for record in standing.records
        for part, result in enumerate(standing.examinations(record))
    ]
    errors = [str(error) for error in standing.errors.values()]
    return {"file": key, "head": standing.dossier.head, "tracts": tracts, "errors": errors}


def _summary(result: Examination) -> str:
    counts = (("instrument", result.entries), ("break", result.breaks), ("hold", result.holds))
    return ", ".join(counted(len(items), noun) for noun, items in counts if items)


def overview(shown: Shown) -> dict[str, object]:
    result = shown.result
    labels = {entry.entry: entry.label for entry in result.entries}
    unknown = Counter(
        labels[h.entry] for h in result.holds if h.code == "unknown_label" and h.entry
    )
    counted_lists = ("requirements", "entries", "findings", "decisions")
    return {
        "head": result.head_hash,
        "part": shown.part,
        "parts": list(map(scope.tract_name, shown.parts)),
        "name": scope.tract_name(result),
        "verdict": result.verdict,
        "verdict_label": scope.verdict_label(result),
        "sentence": scope.chain_sentence(result),
        "as_of": result.as_of,
        "facts": [
            {
                "label": label,
                "value": value,
                "spans": result.evidence.get(_CAPTION_EVIDENCE.get(label, ""), ()),
            }
            for label, value in scope.facts(result)
        ],
        "counts": {name: len(getattr(result, name)) for name in counted_lists},
        "unknown_headings": list(dict.fromkeys(shown.as_read.unknown_headings)),
        "unknown_labels": list(unknown),
    }


def choices(shown: Shown) -> dict[str, object]:
    labels = (
        label
        for row in shown.standing.book.file.kinds
        if row.instrument_class is not InstrumentClass.UNKNOWN
        for label in row.labels
        if "*" not in label
    )
    return {
        "names": sorted(name.printed for name in shown.as_read.names().values()),
        "labels": list(dict.fromkeys(labels)),
        "entry_fields": list(ENTRY_FIELDS),
        "header_fields": HEADER_FIELDS,
    }
