"""Open requirements, each with the decisions that could settle it, filled in as far as is known."""

from collections.abc import Iterator, Mapping

from msgspec import Struct

from titlechain.board.views.tables import paging
from titlechain.board.views.tracts import Shown
from titlechain.chain.identity import look_alike
from titlechain.evidence.notices import Hold
from titlechain.reading.gathered.marking import field_text
from titlechain.record.decisions import ENTRY_FIELDS, HEADER
from titlechain.record.examination import Requirement
from titlechain.record.instruments import Entry, Purpose
from titlechain.record.kinds import GAPS, BreakType
from titlechain.reports.content.phrases import term
from titlechain.values.names import parse_name
from titlechain.values.shares import fraction_text
from titlechain.workbench.titles.settling import NEEDS_AN_ANSWER, holders_at, sole_source

_HEADER_FIELD_OF = {
    "acres_missing": "gross_acres",
    "root_partial": "opening",
    "opening_unread": "opening",
    "opening_unbalanced": "opening",
    "outstanding_interest": "opening",
}
# The field in doubt, by a word of the code.
_FIELD_OF = {
    "sequence": "executed",
    "date": "executed",
    "share": "interest",
    "fraction": "interest",
    "overlapping": "interest",
    "short_of": "interest",
    "label": "label",
    "unnamed": "grantee",
    "gap": "grantor",
    "link": "grantor",
    "land": "land",
}
# Where the next step that reports give is a flag or a rulebook, and the page has a button.
_ON_THE_PAGE = {
    "heading_unknown": "Say what the column holds.",
    "unknown_label": "Say what kind of instrument it is.",
    "double_fraction": "Read the instrument, and say which is meant.",
    "acres_missing": "Give the gross acres.",
    "root_partial": "Give the opening owners and their shares.",
}
_ABOUT_NAMES = ("name_variance", "ocr_name", "recital_unread", "recitals_conflict")


class Offer(Struct):
    """A form to open: the kind of decision, the button's words and the values to begin with."""

    kind: str
    label: str
    values: Mapping[str, object]


def listed(shown: Shown, offset: int, limit: int) -> dict[str, object]:
    result = shown.result
    entries = {entry.id: entry for entry in shown.as_read.entries}
    holds = {(hold.code, hold.entry, hold.why): hold for hold in result.holds}
    rows = []
    for item in result.requirements[offset : offset + limit]:
        hold = holds.get((item.code, next(iter(item.entries), None), item.problem))
        entry = entries.get(item.entries[-1]) if item.entries else None
        field = _field_in_doubt(item, hold, entry)
        earlier = "grantee" if item.code in GAPS else field
        rows.append(
            {
                "id": item.id,
                "severity": item.severity,
                "kind": "Break" if item.severity == "critical" else "Hold" if hold else None,
                "title": term(item.code),
                "problem": item.problem,
                "action": _ON_THE_PAGE.get(item.code, item.action),
                "entries": [
                    {"entry": cited, "field": field if cited == item.entries[-1] else earlier}
                    for cited in item.entries
                ],
                "spans": hold.evidence if hold else (),
                "offers": list(_offers(shown, item, hold is not None, entry, field)),
            }
        )
    return {"rows": rows, "paging": paging(len(result.requirements), offset, limit)}


def _field_in_doubt(item: Requirement, hold: Hold | None, entry: Entry | None) -> str | None:
    if item.code == "date_unreadable" and "recording" in item.problem:
        return "recorded"
    if item.code == "party_missing" and entry:
        return "grantee" if entry.grantor.parties else "grantor"
    if named := next((field for word, field in _FIELD_OF.items() if word in item.code), None):
        return named
    doubted = hold.evidence if hold else ()
    touched = (
        field
        for field, key in ENTRY_FIELDS.items()
        for span in (entry.evidence.get(key, ()) if entry else ())
        for doubt in doubted
        if (doubt.file, doubt.line, doubt.cell) == (span.file, span.line, span.cell)
        and span.start <= doubt.start < span.start + len(span.quote)
    )
    return next(touched, "remarks" if hold else None)


def _offers(
    shown: Shown, item: Requirement, is_a_hold: bool, entry: Entry | None, field: str | None
) -> Iterator[Offer]:
    is_a_break = item.code in set(BreakType)
    settles: dict[str, object] = {"requirement": item.id, "problem": item.problem}
    if item.code in GAPS and entry:
        holders = holders_at(shown.result, entry.id)
        yield from _for_a_gap(entry, holders)
        settles |= {"holders": holders, "under": sole_source(shown.result, entry)}
    if item.code in _ABOUT_NAMES:
        joins = (j.names for j in shown.result.joins if j.entry in item.entries)
        names = next(joins, (entry.grantor.printed if entry else "", ""))
        yield Offer("same-party", "Same party", {"names": names})
        yield Offer("keep-apart", "Different parties", {"names": names})
    if item.code == "heading_unknown":
        for heading in shown.as_read.unknown_headings:
            if f'"{heading[:30]}' in item.problem:
                yield Offer("map-column", f"Map “{heading}”", {"heading": heading})
    if header_field := _HEADER_FIELD_OF.get(item.code):
        values = {"entry": HEADER, "field": header_field}
        yield Offer("correct", f"State the {header_field.replace('_', ' ')}", values)
    if entry and (is_a_break or is_a_hold):
        yield from _for_an_entry(item.code, entry, field)
    if item.code in (
        "death_recited",
        "entries_missing",
        "entry_unread",
        "page_unread",
        "file_unread",
    ):
        yield Offer("add-entry", "Add an entry", {})
    if is_a_break:
        yield Offer("waive", "Waive", settles)
    elif item.code not in NEEDS_AN_ANSWER:
        yield Offer("met", "Accept as shown" if is_a_hold else "Mark as met", settles)


def _for_a_gap(deed: Entry, holders: list[str]) -> Iterator[Offer]:
    stranger = deed.grantor.parties[0].principal if deed.grantor.parties else None
    alike = [name for name in holders if stranger and look_alike(stranger, parse_name(name))]
    likeliest = next(iter(alike), holders[0] if len(holders) == 1 else "")
    printed = stranger.printed if stranger else ""
    cited = [
        c.reference.printed for c in deed.citations if not c.entry and c.purpose is Purpose.SOURCE
    ]
    missing = {"grantor": likeliest, "grantee": printed, "reference": next(iter(cited), "")}
    yield Offer("same-party", "Same party", {"names": (likeliest, printed)})
    yield Offer("add-entry", "Add the missing instrument", missing | {"land": deed.land_text})


def _for_an_entry(code: str, entry: Entry, field: str | None) -> Iterator[Offer]:
    about = {"entry": entry.id}
    if code == "unknown_label":
        yield Offer("map-label", "Map this label", {"printed": entry.label})
    if code == "double_fraction" and entry.terms.has_a_double_fraction:
        yield Offer("double-fraction", "Choose the reading", about)
    yield from heirs_offers(entry)
    if field == "label":
        yield Offer("reclassify", f"Reclassify {entry.id}", about)
    elif field:
        values = about | {"field": field, "value": field_text(entry, field)}
        yield Offer("correct", f"Correct {entry.id}", values)
    yield Offer("exclude", f"Exclude {entry.id}", about)


def heirs_offers(entry: Entry) -> Iterator[Offer]:
    for death in entry.terms.deaths:
        shares = [
            (t.name.printed, "life" if t.for_life else fraction_text(t.share) if t.share else "")
            for t in death.takers
        ]
        values = {"entry": entry.id, "decedent": death.decedent.printed, "shares": shares}
        whose = f" of {death.decedent.printed}" * (len(entry.terms.deaths) > 1)
        yield Offer("heirs", f"State the heirs{whose}", values)
