"""The instruments that an opinion describes: their kind, dates, reference and terms."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from titlechain.audit.amounts import DATE, SHARE, Amount, amounts_in
from titlechain.audit.outline import Statement
from titlechain.audit.registry import Entries
from titlechain.values.references import Reference, find_references, parse_references

_KIND = re.compile(
    r"(?i)\b(?:(?P<lien>deed of trust|mortgaged?|lien|judgment)|(?P<release>release|satisfaction"
    r"|reconveyance)(?! of| the)|(?P<release_of>(?:release|satisfaction) of (?:\w+ ){0,3}?"
    r"(?:mortgage|lien|lease|deed of trust)(?! recorded| dated))|(?P<lease>leased?)|(?P<deed>deed"
    r"|patent|conveyance)|(?P<other>assignment|affidavit|grant(?= (?:was|is)\b)|decree|easement"
    r"|right.of.way|order"
    r"|will))\b(?! records?| book)"
)
_RECORDS = re.compile(
    r"(?i)\b(?:recorded|filed|recording|o[fn] record|registered|lodged|entered)\b[^;]{0,70}$"
)
_SIGNS = re.compile(
    r"(?i)\b(?:(?:dated|executed|signed|sworn|made|given|date:?)(?: on| the| as of| of)*"
    r"|(?:conveyed|sold|deeded|leased)\b(?:(?!record|filed|died)[^;()]){0,70} on) $"
)
_TRANSFERS = re.compile(r"\b(?:conveyed|conveys|sold|deeded|acquired|reserved|retained)\b")
_ANOTHER_TRANSFER = re.compile(
    r"(?:;|, and|, who|, but) (?=(?:\S+ ){0,5}(?:conveyed|sold|deeded|leased)\b)"
)
_ALL_OF_IT = re.compile(
    r"(?i)\b(?:entire fee|all (?:of )?the (?:surface and )?minerals|both surface and minerals)"
)
_CITES = re.compile(r"(?i)\b(?:cit|refer|describ|recit|identif)")
RELEASING = re.compile(r"(?i)\b(?:releas|satisf|discharg|reconvey)")
_RESERVES = re.compile(r"(?i)\b(?:reserv|retain|except)")
_CONVEYS = re.compile(r"(?i)\b(?:convey|grant|sold|assign|acquir|pass|cover|transfer|deeded|took)")
_NO_RESERVATION = re.compile(
    r"(?i)\b(?:(?:no|without(?: any)?|free of(?: any)?) (?:\w+ (?:or )?){0,2}reservations?"
    r"|(?:reserv"
    r"|retain|kep)\w+ (?:nothing|no (?:minerals?|interest))|did not (?:reserve|retain)"
    r"|no minerals were reserved|nothing was reserved)"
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
    """`values` may hold executed_on, recorded_on, interest, reservations, royalty and term."""

    statement: Statement
    kind: str
    reference: Reference | None = None
    cited_in: Statement | None = None
    values: dict[str, Value] = field(default_factory=dict)
    words: str = ""  # the part of its sentence that tells of it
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
    """A sentence may tell of one transfer and go on to another."""
    cuts = [
        0,
        *(found.end() for found in _ANOTHER_TRANSFER.finditer(statement.words)),
        len(statement.words),
    ]
    for start, end in pairwise(cuts):
        for recital in _of_a_stretch(statement, range(start, end), None if start else previous):
            recital.words = recital.words or statement.words[start:end]
            yield recital


def _events(
    statement: Statement, within: range, previous: Recital | None
) -> list[tuple[int, str | Reference | Amount]]:
    """The kinds of instrument named, the references and the figures, in order."""
    text = statement.words
    kinds = [
        (m.start(), (m.lastgroup or "").removesuffix("_of"))
        for m in _KIND.finditer(text)
        if m.start() in within
    ]
    verb = _TRANSFERS.search(text, within.start, within.stop)
    goes_on = (
        previous
        and previous.kind == "deed"
        and verb
        and (verb[0].startswith("re") or re.match(r"(?:It|In it|By it)\b", text))
    )
    if verb and not kinds and not goes_on:
        kinds = [(within.start, "deed")]  # "Rudd sold to Vane" tells of a deed without naming one
    events: list[tuple[int, str | Reference | Amount]] = [*kinds]
    events += [(found.start, found.reference) for found in find_references(text)]
    events += [(one.start, one) for one in statement.amounts if one.unit in (DATE, SHARE, "time")]
    return sorted((one for one in events if one[0] in within), key=lambda one: one[0])


def _of_a_stretch(statement: Statement, within: range, previous: Recital | None) -> list[Recital]:
    text, current, last = statement.words, previous, within.start
    own: list[Recital] = []
    for at, event in _events(statement, within, previous):
        if isinstance(event, str):
            alike = current and current.kind == event and not current.reference
            again = not own and re.search(r"(?i)\b(?:said|this|that|the|which) $", text[:at])
            if current and not own and _recalls(text[:at], event, previous):
                own.append(current)
            elif not (current and alike and (again or (own and not current.values))):
                released = event in ("lien", "lease") and bool(RELEASING.search(text[:at]))
                own.append(current := Recital(statement, event, is_released=released))
        elif isinstance(event, Reference):
            cites = _CITES.search(text[last:at])
            if not current or current.reference or (current.kind == "release" and cites):
                released = bool(
                    (cites or RELEASING.search(text[last:at])) and RELEASING.search(text)
                )
                own.append(current := Recital(statement, "", is_released=released))
            current.reference, current.cited_in = event, statement
        elif current:
            key = _role(text, event, current)
            if key and (own or key != "interest"):
                current.values.setdefault(key, Value(event, statement))
        last = at
    if current and current.kind == "deed" and (none := _reserves_nothing(statement, within)):
        nothing = Amount(Fraction(0), Fraction(0), SHARE, *none.span(), none[0])
        current.values.setdefault("reservations", Value(nothing, statement))
    return own


def _reserves_nothing(statement: Statement, within: range) -> re.Match[str] | None:
    beside = statement.document.paragraphs[statement.paragraph]
    noted = any(_RESERVES.search(one.words) or "subject to" in one.words for one in beside)
    patterns = [_NO_RESERVATION] if noted else [_NO_RESERVATION, _ALL_OF_IT]
    return next(
        filter(None, (p.search(statement.words, within.start, within.stop) for p in patterns)), None
    )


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


def _role(text: str, amount: Amount, recital: Recital) -> str | None:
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
    if amount.unit == "time":
        termed = re.search(
            r"(?i)(?:term (?:of|is)|(?:runs?|ran|leased\b.*|also) for) $", before
        ) or after.startswith((" primary", " term"))
        return "term" if recital.kind == "lease" and termed else None
    if (
        re.search(r"(?i)\bof (?:an? |the )?$", before)
        and re.search(r"\d|half|fourth", before[-16:])
    ) or re.match(r"\)? of (?:\S+ )?(?:\d|one|his|her|its|their|grantor)", after):
        return None
    if recital.kind == "lease":
        return "royalty" if re.search(r"(?i)royalty", before[-50:] + after) else None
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
