"""The instruments that an opinion describes: their kind, dates, reference and terms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

from titlechain.audit.amounts import DATE, SHARE, Amount, amounts_in
from titlechain.audit.outline import Statement
from titlechain.audit.registry import Entries
from titlechain.values.references import Reference, find_references, parse_references

_KIND = re.compile(
    r"(?i)\b(?:(?P<lien>deed of trust|mortgaged?|lien|judgment)|(?P<release>release|satisfaction"
    r"|reconveyance)(?! of| the)"
    r"|(?P<release_of>(?:release|satisfaction) of (?:\w+ ){0,3}?(?:mortgage|lien|lease"
    r"|deed of trust)(?! recorded| dated))|(?P<lease>leased?)"
    r"|(?P<deed>deed|patent|conveyance)|(?P<other>assignment|affidavit|decree|easement|order"
    r"|will))\b(?! records?| book)"
)
_RECORDS = re.compile(r"(?i)\b(?:recorded|filed|recording|of record)\b[^;]{0,70}$")
_SIGNS = re.compile(r"(?i)\b(?:dated|executed|signed|made|given|date:?)(?: on| the| as of)* $")
RELEASING = re.compile(r"(?i)\b(?:releas|satisf|discharg|reconvey)")
_RESERVES = re.compile(r"(?i)\b(?:reserv|retain|except)")
_CONVEYS = re.compile(r"(?i)\b(?:convey|grant|sold|assign|acquir|pass|cover|transfer|deeded|took)")
_NO_RESERVATION = re.compile(
    r"(?i)\b(?:(?:no|without(?: any)?|free of(?: any)?) (?:mineral )?reservations?|(?:reserv"
    r"|retain)\w+ (?:nothing|no (?:minerals?|interest))"
    r"|did not (?:reserve|retain)|no minerals were reserved|nothing was reserved)"
)
_COLUMNS = {
    "recorded": r"record(?:ed|ing date)|filed",
    "dated": r"dated|executed|signed|^date$|instrument date|date of",
}


class Value(NamedTuple):
    amount: Amount
    statement: Statement


@dataclass(eq=False)
class Recital:
    """`values` may hold "executed_on", "recorded_on", "interest", "reservations" and "royalty"."""

    statement: Statement
    kind: str
    reference: Reference | None = None
    cited_in: Statement | None = None
    values: dict[str, Value] = field(default_factory=dict)
    is_released: bool = False  # it is what a release is said to release


def recitals_in(entries: Entries) -> Iterator[Recital]:
    for table in entries.tables:
        for row in table.rows:
            yield from _of_a_row(row, table.headings)
    previous: Recital | None = None
    for statement in entries.document.statements:
        if statement.is_a_row or not statement.is_prose:
            previous = None
            continue
        beside = previous and statement.paragraph - previous.statement.paragraph <= (
            6 if re.match(r"\W*[\w ]{3,20}:", statement.words) else 0
        )
        for recital in _of_a_sentence(statement, previous if beside else None):
            if recital is not previous:
                yield recital
            previous = recital


def _of_a_row(row: Statement, headings: list[str]) -> Iterator[Recital]:
    cells = dict(zip((heading.lower() for heading in headings), row.cells, strict=False))
    kind = _KIND.search(row.words)
    recital = Recital(row, (kind.lastgroup or "").removesuffix("_of") if kind else "", cited_in=row)
    for heading, cell in cells.items():
        dates = [one for one in amounts_in(cell) if one.unit == DATE and one.has_year]
        if dates and re.search(_COLUMNS["recorded"], heading):
            recital.values["recorded_on"] = Value(dates[0], row)
        elif dates and re.search(_COLUMNS["dated"], heading):
            recital.values["executed_on"] = Value(dates[0], row)
        elif re.search(r"book|vol|bk|record|reference", heading) and not recital.reference:
            page = cells.get("page", "") if "page" not in heading else ""
            recital.reference = next(
                iter(parse_references(f"{cell}/{page}" if page else cell)), None
            )
    if recital.values or recital.reference:
        yield recital
        for found in find_references(row.words) if recital.kind == "release" else ():
            if recital.reference and found.reference.key != recital.reference.key:
                yield Recital(row, "", found.reference, row, is_released=True)


def _of_a_sentence(statement: Statement, previous: Recital | None) -> Iterator[Recital]:
    text = statement.words
    events: list[tuple[int, object]] = [(m.start(), m) for m in _KIND.finditer(text)]
    events += [(found.start, found.reference) for found in find_references(text)]
    events += [(one.start, one) for one in statement.amounts if one.unit in (DATE, SHARE)]
    current, last = previous, 0
    own: list[Recital] = []
    for at, event in sorted(events, key=lambda one: one[0]):
        if isinstance(event, re.Match):
            kind = (event.lastgroup or "").removesuffix("_of")
            again = (
                current
                and current.kind == kind
                and re.search(r"(?i)\b(?:said|this|that|the|which) $", text[:at])
                and not own
                and not current.reference
            )
            recalled = not own and _recalls(text[:at], kind, previous)
            if recalled and current:
                own.append(current)
                continue
            if not again and not (
                own
                and current
                and current.kind == kind
                and not current.values
                and not current.reference
            ):
                current = Recital(
                    statement,
                    kind,
                    is_released=kind in ("lien", "lease") and bool(RELEASING.search(text[:at])),
                )
                own.append(current)
        elif isinstance(event, Reference):
            if not current or current.reference:
                current = Recital(
                    statement,
                    "",
                    is_released=bool(
                        re.search(
                            r"(?i)\b(?:cit|refer|describ|recit|identif|releas)", text[last:at]
                        )
                        and RELEASING.search(text)
                    ),
                )
                own.append(current)
            current.reference, current.cited_in = event, statement
        elif isinstance(event, Amount) and current:
            key = _role(text, last, event, current)
            if key and (own or event.unit == DATE or key in ("royalty", "reservations")):
                current.values.setdefault(key, Value(event, statement))
        last = at
    if current and own and current.kind == "deed" and (none := _NO_RESERVATION.search(text)):
        nothing = Amount(Fraction(0), Fraction(0), SHARE, *none.span(), none[0])
        current.values.setdefault("reservations", Value(nothing, statement))
    yield from own


def _recalls(before: str, kind: str, previous: Recital | None) -> bool:
    """ "That deed", or "The Rudd deed", after the sentence that cites it."""
    found = re.fullmatch(
        r"(?:That|This|Said|The) (?:([A-Z]\w+) )?(?:warranty |mineral |same )?", before
    )
    return bool(
        found
        and previous
        and previous.kind == kind
        and (found[1] or "") in previous.statement.words
    )


def _role(text: str, last: int, amount: Amount, recital: Recital) -> str | None:
    before, after = text[: amount.start], text[amount.end : amount.end + 30]
    if amount.unit == DATE:
        if amount.low != amount.high or not amount.has_year:
            return None
        if _SIGNS.search(before[-40:]) and not re.search(r"(?i)record\w* date:? $", before):
            return "executed_on"
        return (
            "recorded_on"
            if _RECORDS.search(before) and re.search(r"(?i)(?:record\w*|filed|on|date):? $", before)
            else None
        )
    if (
        re.search(r"(?i)\bof (?:an? |the )?$", before)
        and re.search(r"\d|half|fourth", before[-16:])
    ) or re.match(r"\)? of (?:\S+ )?(?:\d|one|his|her|its|their|grantor)", after):
        return None
    if recital.kind == "lease":
        return "royalty" if re.search(r"(?i)royalty", before[-30:] + after) else None
    keeps, gives = (
        max((m.end() for m in cue.finditer(before)), default=-1) for cue in (_RESERVES, _CONVEYS)
    )
    if (
        recital.kind != "deed"
        or max(keeps, gives) < 0
        or len(before) - max(keeps, gives) > 110
        or re.search(
            r"(?i)leaving|subject to|own|previous|prior|outstanding", before[max(keeps, gives) :]
        )
    ):
        return None
    return "reservations" if keeps > gives else "interest"
