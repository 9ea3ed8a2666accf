"""Extracted triples against labelled ones, by the words that they share."""

import re
from collections import Counter
from collections.abc import Callable, Sequence

from titlechain.clauses.force import force_of, is_negated
from titlechain.clauses.verifier.claim import Claim
from titlechain.grammar.stems import stem

_IGNORED = re.compile(
    r"the|an?|said|such|hereby|to|unto|of|in|on|by|for|with|from|at|and|or|that|be|is|are|do|does"
    r"|shall|must|may|will|not|nor"  # modality and negation are compared apart
)


def carb_scores(gold: Sequence[Sequence[str]], found: Sequence[Sequence[str]]) -> tuple:
    """The sums of precision and of recall for one sentence's (predicate, argument, ...) tuples.

    As in CaRB, arguments after the first are joined, a pair scores the share of words that its
    like parts have in common, recall takes each gold tuple's best pair, and precision pairs
    tuples one to one, best first.
    """
    pairs = [
        (*_carb_pair(one, other), g, f)
        for g, one in enumerate(gold)
        for f, other in enumerate(found)
    ]
    recall = sum(max((p[1] for p in pairs if p[2] == g), default=0) for g in range(len(gold)))
    precision, used = 0.0, set()
    for share, _, g, f in sorted(pairs, reverse=True):
        if not used & {("gold", g), ("found", f)}:
            used |= {("gold", g), ("found", f)}
            precision += share
    return precision, recall


def _carb_pair(gold: Sequence[str], found: Sequence[str]) -> tuple[float, float]:
    ours, theirs = (
        [Counter(part.split()) for part in (one[0], " ".join(one[1:2]), " ".join(one[2:]))]
        for one in (found, gold)
    )
    shared = [(a & b).total() for a, b in zip(ours, theirs, strict=True)]
    if not shared[0] or any(b and not a for a, b in zip(ours, theirs, strict=True)):
        return 0.0, 0.0
    said = sum(a.total() for a, b in zip(ours, theirs, strict=True) if b)
    return sum(shared) / said, sum(shared) / sum(b.total() for b in theirs)


def on_the_surface(gold: Claim, found: Claim) -> bool:
    """The subjects and the predicates overlap by half, and half of the target is there."""
    verbs = _words(gold.predicate)
    return (
        _overlap(gold.subject, found.subject) >= 0.5
        and (not verbs or bool(verbs & _words(f"{found.predicate} {found.target[:20]}")))
        and _kept(gold.target, found.parts[1:]) >= 0.5
    )


def whole(gold: Claim, found: Claim) -> bool:
    """Also the same modality and negation, and four fifths of every part's words."""
    return (
        on_the_surface(gold, found)
        and force_of(*gold.parts[:3]) is force_of(*found.parts[:3])
        and is_negated(*gold.parts[:3]) == is_negated(*found.parts[:3])
        and all(_kept(part, found.parts) >= 0.8 for part in gold.parts)
    )


def f1(
    labelled: Sequence[tuple[Sequence[Claim], Sequence[Claim]]],
    same: Callable[[Claim, Claim], bool],
) -> str:
    """Triples are paired one to one within each section."""
    matched = 0
    for gold, found in labelled:
        left = list(found)
        for one in gold:
            if (match := next((other for other in left if same(one, other)), None)) is not None:
                left.remove(match)
                matched += 1
    golds, founds = (sum(len(pair[n]) for pair in labelled) for n in (0, 1))
    return (
        f"F1 {2 * matched / (golds + founds):.3f} ({matched} of {golds} labelled, {founds} found)"
    )


def _words(text: str) -> set[str]:
    return {stem(word) for word in re.findall(r"\w+", text.lower()) if not _IGNORED.fullmatch(word)}


def _kept(part: str, parts: Sequence[str]) -> float:
    wanted = _words(part)
    return len(wanted & _words(" ".join(parts))) / len(wanted) if wanted else 1.0


def _overlap(one: str, other: str) -> float:
    a, b = _words(one), _words(other)
    return len(a & b) / min(len(a), len(b)) if a and b else float(a == b)
