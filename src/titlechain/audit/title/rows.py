"""A runsheet's row against the deed that it stands for."""

import re
from collections.abc import Iterator, Sequence

from titlechain.audit.claims import Candidate, Canonical, Check, Mention
from titlechain.audit.title.evidence import Documents, TitleWork, field, of_record
from titlechain.evidence.passage import file_name
from titlechain.grammar import provisions
from titlechain.reading.gathered.aspects import ASPECTS, Aspect
from titlechain.reading.gathered.reconciling import Reading, keeps_something_back
from titlechain.reading.gathered.sameness import (
    may_be_one,
    names_no_other,
    share_a_party,
    share_a_reference,
)
from titlechain.record.instruments import Entry, Purpose
from titlechain.record.kinds import RELEASES, Kind
from titlechain.values.shares import fraction_text

_CONDITION = re.compile(
    rf"{provisions.CONDITIONAL.pattern}|provided,? (?:however,? )?that|subject to the "
    r"(?:express )?condition",
    re.I,
)
_NOTES_A_CONDITION = re.compile(
    r"(?i)condition|revert|revers|re-?entry|long as|determinable|provid|restrict|defeas|only"
)
_FURTHER = (
    Aspect(
        "royalty",
        "royalty",
        (),
        lambda e: fraction_text(e.terms.lease_royalty) if e.terms.lease_royalty else "",
        lambda a, b: a.terms.lease_royalty == b.terms.lease_royalty,
    ),
    Aspect(
        "term",
        "term",
        (),
        lambda e: f"{e.terms.term_months} months" if e.terms.term_months else "",
        lambda a, b: a.terms.term_months == b.terms.term_months,
    ),
    Aspect(
        "instrument cited",
        "recites",
        (),
        lambda e: _cited(e),
        lambda a, b: bool(_targets(a) & _targets(b)),
    ),
)
_ACRES = re.compile(r"(?i)(\d[\d,]*(?:\.\d+)?)\)? ?(?:gross )?(?:acres?|acs?)\b")


def _targets(entry: Entry) -> set[tuple[str, str]]:
    return {one.reference.key for one in entry.citations if one.purpose is Purpose.TARGET}


def _cited(entry: Entry) -> str:
    cited = (one.reference.printed for one in entry.citations if one.purpose is Purpose.TARGET)
    return "; ".join(cited) if entry.kind in RELEASES else ""


def rows_against_deeds(
    work: TitleWork, documents: Documents, not_checked: list[str]
) -> Iterator[Candidate]:
    deeds = [one for one in work.readings if one.is_the_instrument]
    rows = [one for one in work.readings if not one.is_the_instrument]
    by_id = {one.entry.id: one for one in deeds}
    listed = {one.entry.id for one in rows}
    spare = [one for one in deeds if one.entry.id not in listed]
    alone = []
    for row in rows:
        deed = by_id.get(row.entry.id) or _likeliest(row.entry, spare)
        if deed:
            spare = [one for one in spare if one is not deed]
            yield from _differences(work, documents, row, deed)
        else:
            alone.append(row.entry.id)
    if alone:
        which = ", ".join(alone) if len(alone) < 9 else f"{len(alone)} entries"
        not_checked.append(
            f"No instrument was given to compare with {which} of {file_name(rows[0].source)}."
        )
    if rows and spare:
        files = ", ".join(dict.fromkeys(file_name(one.source) for one in spare))
        not_checked.append(f"No row of a runsheet was found for {files}.")


def _likeliest(row: Entry, deeds: Sequence[Reading]) -> Reading | None:
    """A row with a wrong reference or a wrong party is not joined to its deed, but is about it."""
    for fits in (share_a_reference, may_be_one, _same_parties):
        found = [one for one in deeds if fits(row, one.entry)]
        if len(found) == 1:
            return found[0]
    return None


def _same_parties(row: Entry, deed: Entry) -> bool:
    sides = share_a_party(row.grantor, deed.grantor) and share_a_party(row.grantee, deed.grantee)
    years = {one.effective.year for one in (row, deed) if one.effective}
    return sides and row.instrument_class is deed.instrument_class and len(years) < 2


def _differences(
    work: TitleWork, documents: Documents, row: Reading, deed: Reading
) -> Iterator[Candidate]:
    listed, own = row.entry, deed.entry

    def candidate(
        name: str, ours: Mention | None, theirs: Mention | None, canonical: Canonical | None
    ) -> Iterator[Candidate]:
        if ours and theirs:
            why = f"The row has {_said(ours.value)}, and the instrument has {_said(theirs.value)}."
            fix = (
                f"Correct the row to {_said(theirs.value)}."
                if ours.value
                else f"Add the {name} to the row."
            )
            fix = fix if canonical else "Read the instrument, and correct whichever is wrong."
            yield Candidate(
                Check.ROW_AGAINST_DEED,
                f"{name} of {listed.id}",
                why,
                fix,
                [ours, theirs],
                canonical,
            )

    for aspect in (*ASPECTS, *_FURTHER):
        said, printed = aspect.shown(listed), aspect.shown(own)
        if not _differ(aspect, listed, own):
            continue
        key = "remarks" if aspect.evidence == "life_estate" else aspect.evidence
        theirs = field(documents, own, key, printed)
        canonical = of_record(work, own, key, theirs) if theirs and printed else None
        yield from candidate(aspect.name, field(documents, listed, key, said), theirs, canonical)
    noted = f"{listed.remarks} {listed.interest_text} {listed.land_text} {listed.label}"
    for name, clause in _limits_left_out(documents, own, deed.source, noted):
        yield from candidate(
            name,
            field(documents, listed, "remarks", ""),
            clause,
            Canonical(clause.value, "instrument", clause),
        )
    acres = [_ACRES.search(one.land_text) for one in (listed, own)]
    if acres[0] and acres[1] and len({float(one[1].replace(",", "")) for one in acres if one}) > 1:
        theirs = field(documents, own, "land", acres[1][0])
        yield from candidate(
            "acreage",
            field(documents, listed, "land", acres[0][0]),
            theirs,
            theirs and of_record(work, own, "land", theirs),
        )


def _said(value: str) -> str:
    return f'"{value}"' if value else "none"


def _differ(aspect: Aspect, row: Entry, deed: Entry) -> bool:
    said, printed = aspect.shown(row), aspect.shown(deed)
    if aspect.evidence in row.decided:
        return False
    if not (said and printed):
        speaking, silent = (row, deed) if said else (deed, row)
        mentioned = (
            printed
            and aspect.name == "reservation"
            and re.search(r"(?i)\b(?:reserv|retain|res\.|life)", row.remarks)
            and not re.search(r"(?i)\b(?:no|without|none)\b", row.remarks)
        )
        return (
            bool(said or printed)
            and not mentioned
            and keeps_something_back(aspect, speaking, silent)
            and "remarks" not in row.decided
        )
    if aspect.evidence in ("grantor", "grantee"):
        return not aspect.agree(row, deed) and not names_no_other(
            *(getattr(one, aspect.evidence) for one in (deed, row))
        )
    if aspect.evidence == "instrument_class" and Kind.DEED in (row.kind, deed.kind):
        return row.instrument_class is not deed.instrument_class
    return not aspect.agree(row, deed)


def _limits_left_out(
    documents: Documents, deed: Entry, file: str, noted: str
) -> Iterator[tuple[str, Mention]]:
    lines = {span.line for spans in deed.evidence.values() for span in spans if span.file == file}
    document = documents.get(file)
    if not document or not lines or deed.instrument_class != "conveyance":
        return
    own = [
        s
        for s in document.statements
        if min(lines) <= s.passage.spans[-1].line and s.passage.spans[0].line <= max(lines)
    ]
    tests = (
        ("condition", _CONDITION.search, _NOTES_A_CONDITION),
        ("vendor's lien", provisions.VENDORS_LIEN.search, re.compile(r"(?i)lien|\bv/?l\b")),
        (
            "depth limit",
            lambda text: deed.terms.depth_limit and provisions.depth_limit(text),
            re.compile(r"(?i)depth|feet|\bft\b|formation|below"),
        ),
        (
            "term limit",
            lambda text: deed.terms.term_limit and provisions.term_limit(text),
            re.compile(r"(?i)term|year|\byrs?\b|long as|until"),
        ),
        (
            "reserved easement",
            re.compile(r"(?i)\breserv\w+ [^.;]{0,80}(?:easement|right.of.way)").search,
            re.compile(r"(?i)easement|\besmt|way|\br/?o?w\b|reserv"),
        ),
    )
    seen = set()
    for name, states, notes in tests:
        statement = next(
            (
                one
                for one in own
                if states(one.words) and not re.search(r"(?i)subject to (?:all|any)", one.words)
            ),
            None,
        )
        if statement and statement not in seen and not notes.search(noted):
            seen.add(statement)
            yield name, Mention(statement, f"a {name}")
