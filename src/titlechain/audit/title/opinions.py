"""What an opinion says of instruments, against itself."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction

from titlechain.audit.claims import Candidate, Check, Mention
from titlechain.audit.title.recitals import Recital

NAMES = {
    "executed_on": "date of signing",
    "recorded_on": "date of recording",
    "interest": "interest conveyed",
    "reservations": "reservation",
    "royalty": "royalty",
    "term": "primary term",
}
NOTICED = re.compile(
    r"(?i)\b(?:erroneous\w*|incorrect\w*|mistaken\w*|in error|wrong|should (?:be|read|have)"
    r"|scrivener|transpos\w+|misdescri\w+)\b"
)
_MOST_COMPARED = 200


def is_a_slip(one: tuple[str, str], other: tuple[str, str]) -> bool:
    """Two references that share their book or their page, or numbers with two digits swapped."""
    if not one[0] and not other[0]:
        return one != other and len(one[1]) > 3 and sorted(one[1]) == sorted(other[1])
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
        for key, name in NAMES.items():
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
                yield two_references(other, citation_of(first), citation_of(other))
    yield from _releases(recitals)


def _may_be_one(first: Recital, other: Recital) -> bool:
    """Companion deeds are signed on one day and recorded side by side, but have other parties."""
    ours, theirs = (_parties(one) for one in (first, other))
    apart = first.statement.section is not other.statement.section or other.is_released
    return (
        apart
        and not (ours - theirs and theirs - ours)
        and not NOTICED.search(other.statement.words)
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
        if len(near) == 1 and not NOTICED.search(cited.statement.words):
            yield two_references(cited, citation_of(near[0]), citation_of(cited))


def citation_of(recital: Recital) -> Mention:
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


def two_references(recital: Recital, right: Mention, cited: Mention) -> Candidate:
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
