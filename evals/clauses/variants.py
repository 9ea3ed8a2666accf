"""True restatements and corruptions of a true triple. Their labels are by construction."""

import random
import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from titlechain.clauses.verifier.claim import Claim
from titlechain.values.figures import find_figures
from titlechain.vocabulary import words

# Direction, claim and scope. None where a corruption does not settle the question.
LABELS = {
    "true": (True, True, True),
    "true_restated": (True, True, True),
    "swapped": (False, False, None),
    "wrong_part": (False, False, None),
    "supposed": (True, False, None),  # a condition given out as a fact
    "embellished": (True, False, None),
    "negated": (True, False, None),
    "modality": (True, False, None),
    "recounted": (True, False, False),
    "descoped": (True, False, False),
}
_BOUNDS = {
    "no more than": "at least",
    "not more than": "not less than",
    "at least": "at most",
    "not less than": "not more than",
    "no less than": "no more than",
    "less than": "more than",
    "more than": "less than",
    "not to exceed": "of at least",
}
_BOUND = re.compile(rf"(?i)\b(?:{'|'.join(_BOUNDS)}) ")
_GOVERNS = (
    r"(?:only if|if|unless|except|provided|subject to|without the|so long as|other than|within"
    r"|until|before|prior to|no later than|not later than|on or before|when)\b"
)
_RESTRICTS = re.compile(r" (?:who|that|which|with|having|\w{3,}ed (?:by|for|in|under|on)) (?=\w)")
_PARTY = re.compile(r"\b(?:to|unto|by|from|with) ((?:the )?(?:[A-Z]\w+ ?)+|the \w+(?:or|ee|er)\b)")
_A_PARTY = re.compile(rf"(?i)\b(?:{'|'.join(sorted(words('clauses', 'parties')))})\b")
_JOINED = r"[ ,]*(?:and |or )?(?:the |an? )?"
_NARROWS = re.compile(rf"\b(?:{'|'.join(sorted(words('clauses', 'narrowing')))}) (?!and|or)")
_OPPOSITES = (
    ("unless", "if"),
    ("if", "unless"),
    ("without", "with"),
    ("before", "after"),
    ("after", "before"),
    ("below", "above"),
    ("under(?= \\w+(?:-\\w+)? years)", "over"),
    ("(is|are|does|has) not", r"\1"),
    ("(is|are|has)(?! not)", r"\1 not"),
)
_UNITS = {"days": "months", "months": "years", "years": "months", "feet": "yards", "hours": "days"}


def variants(
    claim: Claim, others: Sequence[Claim], rng: random.Random
) -> Iterator[tuple[str, Claim]]:
    """A few of each kind that the triple allows. `others` lend it wrong parts."""
    kinds = {
        "true_restated": _restated(claim),
        "swapped": _swapped(claim),
        "wrong_part": _with_a_wrong_part(claim, rng.choice(others)),
        "embellished": _embellished(claim, rng),
        "negated": _negated(claim),
        "modality": _with_another_modal(claim),
        "recounted": _recounted(claim),
        "descoped": _descoped(claim),
    }
    for kind, made in kinds.items():
        changed = [one for one in made if one != claim]
        for one in rng.sample(changed, min(len(changed), 3 if kind == "true_restated" else 2)):
            yield kind, one


def _of(parts: Sequence[str]) -> Claim:
    return Claim(*parts[:3], tuple(filter(None, parts[3:])))


def _with(claim: Claim, index: int, text: str) -> Claim:
    return _of([*claim.parts[:index], text.strip(), *claim.parts[index + 1 :]])


def _restated(claim: Claim) -> Iterator[Claim]:
    yield _of([re.sub(r"(?i)\b(?:the|an?|said|hereby) ", "", part) for part in claim.parts])
    yield replace(claim, target=" ".join(claim.parts[2:]), qualifiers=())
    yield replace(claim, qualifiers=claim.qualifiers[::-1])
    yield replace(claim, predicate=re.sub(r"\bshall\b", "must", claim.predicate))
    yield replace(claim, predicate=re.sub(r"^(?:shall|must) not\b", "may not", claim.predicate))
    yield replace(
        claim, predicate=re.sub(r"^(?:shall|must)(?! not)", "is required to", claim.predicate)
    )
    if link := re.search(r" (?:in|to|by|with|for|on|from)$", claim.predicate):
        verbs = claim.predicate[: link.start()]
        yield replace(claim, predicate=verbs, target=f"{link[0].strip()} {claim.target}")
    if party := _PARTY.search(claim.target):
        rest = claim.target[party.start() :]
        yield _of(
            [*claim.parts[:2], claim.target[: party.start()].strip(), rest, *claim.qualifiers]
        )


def _swapped(claim: Claim) -> Iterator[Claim]:
    if claim.target and not re.search(r"\b(?:is|are|be|means?|mean)$", claim.predicate):
        yield replace(claim, subject=claim.target, target=claim.subject)
    for index, part in enumerate(claim.parts[2:], 2):
        party = _PARTY.search(part)
        if party and party[1].strip().lower() != claim.subject.lower():
            turned = f"{part[: party.start(1)]}{claim.subject} {part[party.end() :]}"
            yield replace(_with(claim, index, turned), subject=party[1].strip())
    for index, text in enumerate(("|".join(claim.parts), *claim.parts[2:]), 1):
        named = list({one[0].lower(): one for one in _A_PARTY.finditer(text)}.values())
        if len(named) == 2 and not re.fullmatch(_JOINED, text[named[0].end() : named[1].start()]):
            places = {named[0][0].lower(): named[1][0], named[1][0].lower(): named[0][0]}
            turned = _A_PARTY.sub(lambda match, to=places: to[match[0].lower()], text)
            yield _with(claim, index, turned) if index > 1 else _of(turned.split("|"))


def _embellished(claim: Claim, rng: random.Random) -> Iterator[Claim]:
    invented = rng.choice((f"within {rng.randint(11, 97)} days", "unless the sheriff objects"))
    yield replace(claim, qualifiers=(*claim.qualifiers, invented))


def _with_a_wrong_part(claim: Claim, other: Claim) -> Iterator[Claim]:
    def content(text: str) -> set[str]:
        return {word[:5] for word in re.findall(r"\w{4,}", text.lower())} - {"shall", "must"}

    for index, part in enumerate(other.parts[:3]):
        if content(part) and claim.parts[index] and not content(part) & content(claim.parts[index]):
            yield _with(claim, index, part)


def _negated(claim: Claim) -> Iterator[Claim]:
    if re.match(r"(?i)(?:no|neither)\b(?! \w+ than)", claim.subject):
        yield replace(claim, subject=re.sub(r"^\w+", "A", claim.subject))
    elif re.search(r" (?:not|never)\b", claim.predicate):
        yield replace(claim, predicate=re.sub(r" (?:not|never)\b", "", claim.predicate, count=1))
    elif first := re.match(r"(?:shall|must|may|will|is|are|does|do|should)\b", claim.predicate):
        yield replace(claim, predicate=f"{first[0]} not{claim.predicate[first.end() :]}")
    else:
        yield replace(claim, predicate=f"does not {claim.predicate.removesuffix('s')}")
    for index, part in enumerate(claim.parts[2:], 2):
        for said, opposite in _OPPOSITES:
            yield _with(claim, index, re.sub(rf"(?i)\b{said}\b", opposite, part, count=1))


def _with_another_modal(claim: Claim) -> Iterator[Claim]:
    if not re.search(r"(?i)\b(?:not?|neither)\b", f"{claim.subject} {claim.predicate}"):
        yield replace(claim, predicate=re.sub(r"^(?:shall|must|will)\b", "may", claim.predicate))
        yield replace(claim, predicate=re.sub(r"^may\b", "shall", claim.predicate))


def _recounted(claim: Claim) -> Iterator[Claim]:
    for index, part in enumerate(claim.parts):
        figures = find_figures(part)
        for figure, following in zip(figures, [*figures[1:], None], strict=False):
            end = following.end + 1 if following and following.restates else figure.end
            if not figure.restates:
                other = figure.value / 2 if figure.value < 1 else figure.value * 2 + 1
                yield _with(claim, index, f"{part[: figure.start]}{other}{part[end:]}")
                if re.match(r" [a-z]", part[end:]):
                    yield _with(claim, index, f"{part[: figure.start]}{part[end + 1 :]}")
        if bound := _BOUND.search(part):
            before, after = part[: bound.start()], part[bound.end() :]
            yield _with(claim, index, f"{before}{after}")
            yield _with(claim, index, f"{before}{_BOUNDS[bound[0].lower().strip()]} {after}")
            if counted := re.match(r"\w+ (?=[a-z])", after):
                yield _with(claim, index, f"{before}a {after[counted.end() :]}")
        if figures and (unit := re.search(rf"\b(?:{'|'.join(_UNITS)})\b", part)):
            yield _with(claim, index, part.replace(unit[0], _UNITS[unit[0]], 1))


def _descoped(claim: Claim) -> Iterator[Claim]:
    for index, part in enumerate(claim.parts[3:], 3):
        if re.match(rf"(?i){_GOVERNS}", part) or _PARTY.match(part):
            yield _with(claim, index, "")
        if re.match(r"(?i)(?:if|provided)\b", part) and (
            second := re.search(r" and (?:\w+ ){3}", part)
        ):
            yield _with(claim, index, part[: second.start()])
    for index, part in enumerate(claim.parts):
        yield _with(claim, index, _NARROWS.sub("", part, count=1))
    if limit := re.search(rf"(?<=\w),? {_GOVERNS}", claim.target):
        yield replace(claim, target=claim.target[: limit.start()])
    if clause := _RESTRICTS.search(claim.subject):
        yield replace(claim, subject=claim.subject[: clause.start()])
