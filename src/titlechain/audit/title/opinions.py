"""What an opinion says of instruments, against itself and against the instruments."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.terms import terms_of
from titlechain.audit.title.evidence import Documents, TitleWork, field, of_record
from titlechain.audit.title.recitals import Recital
from titlechain.record.instruments import Entry
from titlechain.values.shares import Basis, fraction_text

_NAMES = {
    "executed_on": "date of signing",
    "recorded_on": "date of recording",
    "interest": "interest conveyed",
    "reservations": "reservation",
    "royalty": "royalty",
}
_NOTICED = re.compile(
    r"(?i)\b(?:erroneous\w*|incorrect\w*|mistaken\w*|in error|wrong|should (?:be|read|have)"
    r"|scrivener|transpos\w+|misdescri\w+)\b"
)
_GRANTEE = re.compile(
    r"\b(?:convey|sold|deed|grant)\w*\b[^.;]{0,80}? to ([A-Z][a-z]+(?: [A-Z]\.?[a-z]*){1,3})"
)
_MOST_COMPARED = 200


def is_a_slip(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Two references that share their book or their page."""
    return one != other and bool(one[0]) and (one[0] == other[0] or one[1] == other[1])


def within_an_opinion(recitals: Sequence[Recital]) -> Iterator[Candidate]:
    by_reference: dict[tuple[str, str], list[Recital]] = defaultdict(list)
    by_day: dict[tuple[str, Fraction], list[Recital]] = defaultdict(list)
    for recital in recitals:
        signed, filed = (recital.values.get(key) for key in ("executed_on", "recorded_on"))
        if signed and filed and filed.amount.high < signed.amount.low:
            sides = [Mention(one.statement, one.amount.text) for one in (signed, filed)]
            yield recorded_before_signing(_called(recital), sides)
        if recital.reference:
            by_reference[recital.reference.key].append(recital)
            if signed:
                by_day[recital.kind, signed.amount.low].append(recital)
    for own in by_reference.values():
        for key, name in _NAMES.items():
            values = [one.values[key] for one in own if key in one.values]
            if (
                len({value.amount.low for value in values}) > 1
                and len({v.statement for v in values}) > 1
                and key != "interest"
            ):
                texts = " and as ".join(dict.fromkeys(value.amount.text for value in values))
                sides = [Mention(value.statement, value.amount.text) for value in values]
                yield Candidate(
                    Check.RECITAL,
                    f"{name} of {_called(own[0])}",
                    f"It is given as {texts}.",
                    "Read the instrument, and use its value throughout.",
                    sides,
                )
    for own in by_day.values():
        first = own[0]
        for other in own[1:2]:
            if (
                first.reference
                and other.reference
                and is_a_slip(first.reference.key, other.reference.key)
                and _may_be_one(first, other)
            ):
                yield _two_references(other, _cited(first), _cited(other))
    yield from _releases(recitals)


def _may_be_one(first: Recital, other: Recital) -> bool:
    """Companion deeds are signed on one day and recorded side by side, but have other parties."""
    ours, theirs = (_parties(one) for one in (first, other))
    apart = first.statement.section is not other.statement.section or other.is_released
    return (
        apart
        and not (ours - theirs and theirs - ours)
        and not _NOTICED.search(other.statement.words)
    )


def _parties(recital: Recital) -> set[str]:
    named = re.findall(r"(?<!^)\b[A-Z][a-z]+ (?:[A-Z]\. )?[A-Z][a-z]+", recital.statement.words)
    return {
        name
        for name in named
        if not re.search(r"Deed|Lease|Book|County|Records|Mortgage|Tract|Gas", name)
    }


def _releases(recitals: Sequence[Recital]) -> Iterator[Candidate]:
    burdens = [
        one
        for one in recitals
        if one.kind in ("lien", "lease") and one.reference and not one.is_released
    ][:_MOST_COMPARED]
    known = {one.reference.key for one in recitals if one.reference and not one.is_released}
    for cited in recitals:
        if not (cited.is_released and cited.reference) or cited.reference.key in known:
            continue
        alike = [one for one in burdens if cited.kind in ("", one.kind)]
        near = [
            one
            for one in alike
            if one.reference and is_a_slip(one.reference.key, cited.reference.key)
        ]
        if len(near) == 1 and not _NOTICED.search(cited.statement.words):
            yield _two_references(cited, _cited(near[0]), _cited(cited))


def _cited(recital: Recital) -> Mention:
    return Mention(
        recital.cited_in or recital.statement,
        recital.reference.printed if recital.reference else "",
    )


def _called(recital: Recital) -> str:
    kind = {"": "instrument", "other": "instrument", "lien": "lien"}.get(recital.kind, recital.kind)
    return (
        f"the {kind} at {recital.reference.printed}"
        if recital.reference
        else f"the {kind} in line {recital.statement.passage.spans[0].line}"
    )


def _two_references(recital: Recital, right: Mention, cited: Mention) -> Candidate:
    if recital.is_released:
        return release_of_another_page(cited, right)
    why = f"It is cited at {right.value} and at {cited.value}."
    return Candidate(
        Check.RECITAL,
        f"reference of {_called(recital)}",
        why,
        "Check the book and page, and correct the citation.",
        [cited, right],
    )


def release_of_another_page(cited: Mention, burden: Mention) -> Candidate:
    why = f"The release cites {cited.value}, but what it would release is at {burden.value}."
    fix = "Check the release. If it cites the wrong page, obtain a corrected one."
    return Candidate(
        Check.RELEASE_REFERENCE, f"release of {burden.value}", why, fix, [cited, burden]
    )


def recorded_before_signing(subject: str, sides: list[Mention]) -> Candidate:
    signed, filed = (side.value for side in sides)
    why = f"It is dated {signed}, but was recorded earlier, on {filed}."
    fix = "Read the instrument and the clerk's stamp, and correct whichever date is wrong."
    shown = sides[:1] if sides[0].statement is sides[1].statement and not sides[1].spans else sides
    return Candidate(
        Check.RECORDED_BEFORE_SIGNING,
        f"dates of {subject}",
        why,
        fix,
        shown,
        options=[signed, filed],
    )


def against_the_record(
    recitals: Sequence[Recital], work: TitleWork, documents: Documents
) -> Iterator[Candidate]:
    by_reference = {r.key: entry for entry in work.record.entries for r in entry.references}
    for recital in recitals:
        entry = by_reference.get(recital.reference.key) if recital.reference else None
        if (
            not entry
            and (entry := _described(recital, work.record.entries))
            and recital.reference
            and entry.references
        ):
            printed = field(documents, entry, "reference", entry.reference_text)
            if (
                printed
                and is_a_slip(recital.reference.key, entry.references[0].key)
                and not _NOTICED.search(recital.statement.words)
            ):
                candidate = _two_references(recital, printed, _cited(recital))
                candidate.canonical = of_record(work, entry, "reference", printed)
                yield candidate
            else:
                continue
        if entry and recital.reference:
            yield from _another_grantee(recital, entry, work, documents)
        for key, (amount, statement) in recital.values.items() if entry else ():
            values, text = _of_the_entry(entry, key) if entry else (set(), "")
            printed = field(documents, entry, key, text) if entry and values else None
            if (
                entry
                and printed
                and all(abs(amount.low - value) > amount.step / 2 for value in values)
            ):
                why = f"The opinion has {amount.text}, and the record has {text}."
                canonical = of_record(work, entry, key, printed)
                fix = (
                    f"Correct the opinion to {text}."
                    if canonical
                    else "Read the instrument, and correct whichever is wrong."
                )
                yield Candidate(
                    Check.RECITAL,
                    f"{_NAMES[key]} of {entry.id}",
                    why,
                    fix,
                    [Mention(statement, amount.text), printed],
                    canonical,
                )


def _another_grantee(
    recital: Recital, entry: Entry, work: TitleWork, documents: Documents
) -> Iterator[Candidate]:
    named = _GRANTEE.findall(recital.statement.words) if recital.kind == "deed" else []
    known = terms_of(f"{entry.grantor.printed} {entry.grantee.printed}")
    printed = field(documents, entry, "grantee", entry.grantee.printed)
    if (
        len(named) == 1
        and printed
        and printed.value
        and not terms_of(named[0].split()[-1]) & known
        and not terms_of(named[0]) & terms_of(entry.grantee.printed) - terms_of(named[0].split()[0])
    ):
        why = f"The opinion has {named[0]}, and the record has {printed.value}."
        fix = "Read the instrument, and correct whichever is wrong."
        sides = [Mention(recital.statement, named[0]), printed]
        canonical = of_record(work, entry, "grantee", printed)
        yield Candidate(Check.RECITAL, f"grantee of {entry.id}", why, fix, sides, canonical)


def _described(recital: Recital, entries: Sequence[Entry]) -> Entry | None:
    """The one entry whose parties the sentence names, or whose date it gives with one of them."""
    signed = recital.values.get("executed_on")

    def fits(entry: Entry) -> bool:
        named = sum(
            any(
                terms_of(" ".join(p.principal.words)) <= recital.statement.terms
                for p in side.parties
            )
            for side in (entry.grantor, entry.grantee)
        )
        day = entry.executed_on
        same_day = bool(signed and day and day.toordinal() == signed.amount.low)
        kind = {
            "deed": "conveyance",
            "lien": "encumbrance",
            "lease": "encumbrance",
            "release": "release",
        }.get(recital.kind)
        slip = bool(
            recital.reference
            and any(is_a_slip(recital.reference.key, r.key) for r in entry.references)
        )
        called = re.search(
            rf"\b[Tt]he ([A-Z]\w+) (?:\w+ )?{recital.kind}\b", recital.statement.words
        )
        by_name = bool(called and called[1] in entry.grantor.printed + entry.grantee.printed)
        return (
            kind in (None, entry.instrument_class)
            and named + same_day + slip + recital.is_released + 2 * by_name > 1
        )

    found = list(filter(fits, entries)) if recital.kind or recital.reference else []
    return found[0] if len(found) == 1 else None


def _of_the_entry(entry: Entry, key: str) -> tuple[set[Fraction], str]:
    if key in ("executed_on", "recorded_on"):
        day = getattr(entry, key)
        text = entry.executed_text if key == "executed_on" else entry.recorded_text
        return ({Fraction(day.toordinal())} if day else set()), text
    if key == "royalty":
        values = {entry.terms.lease_royalty} if entry.terms.lease_royalty else set()
    else:
        portions = entry.terms.grants if key == "interest" else entry.terms.reservations
        shares = [portion.share for portion in portions if portion.share]
        plain = all(share.basis is Basis.WHOLE for share in shares)
        values = {
            share.value for share in shares if plain and (share.value != 1 or key != "interest")
        }
    return values, " and ".join(map(fraction_text, sorted(values)))
