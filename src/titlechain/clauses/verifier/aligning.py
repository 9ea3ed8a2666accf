"""Each term of a claim matched to one term of a source's clause, longest runs first."""

from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass
from itertools import groupby

from titlechain.clauses.easing import KEEPING_BACK
from titlechain.clauses.force import Force, force_of
from titlechain.clauses.model import Clause, Qualifier, QualifierKind
from titlechain.clauses.verifier.claim import Claim, claim_of
from titlechain.clauses.verifier.terms import Kind, Term, terms_of
from titlechain.values.patterns import pattern

# Parts of a claim and zones of a clause are numbered alike. Qualifiers count on from the last.
OTHER, SUBJECT, PREDICATE, TARGET, QUALIFIER = -1, 0, 1, 2, 3

_LABEL = pattern(r"^\W*(?:[a-z_]+ ?){1,2} ?[:=] ")
_INCIDENTAL = (QualifierKind.CONSIDERATION, QualifierKind.DESCRIPTION)
_ANOTHER_RULE = pattern(r"\b(?:and|but) (?:shall|must|may|will)\b")
_LIST = pattern(r"[a-z], [^,]{1,80},? (and|or) ")
_BETWEEN_ITEMS = pattern(r", (?:and |or )?| (?:and|or) $")
_OF_EACH = (Force.PROHIBITION, Force.PERMISSION)
_CONCEDES = pattern(r"notwithstanding|regardless|whether or not|even if")
_MOST_OCCURRENCES = 60  # of one term that are tried, which keeps a repetitive text quick


@dataclass(slots=True)
class Placed:
    """A term in its part or zone. `partner` is its place on the other side."""

    term: Term
    part: int
    partner: int | None = None
    repeats: bool = False  # a claim's term that says again what another of its parts said


@dataclass
class Alignment:
    claim: Claim
    clause: Clause
    said: list[Placed]
    source: list[Placed]

    def zone_of(self, said: Placed) -> int | None:
        return None if said.partner is None else self.source[said.partner].part

    def part_of(self, source: Placed) -> int | None:
        return None if source.partner is None else self.said[source.partner].part

    def governs(self, source: Placed) -> bool:
        """A triple is whole without a history note, a price, a description or a concession."""
        if source.part < QUALIFIER:
            return source.part != OTHER
        qualifier = self.clause.qualifiers[source.part - QUALIFIER]
        concedes = _CONCEDES.match(self.clause.words.text, qualifier.region[0])
        incidental = qualifier.history or qualifier.kind in _INCIDENTAL or concedes
        return not incidental and not self.is_distant(qualifier)

    def is_distant(self, qualifier: Qualifier) -> bool:
        """It closes a later rule, or is a sentence of its own, so readers differ on its reach."""
        clause, start = self.clause, qualifier.region[0]
        own = (*clause.predicate, clause.target, *(one.region for one in clause.qualifiers))
        between = clause.words.text[max((end for _, end in own if end < start), default=0) : start]
        if qualifier.kind is QualifierKind.RESERVATION:
            return not KEEPING_BACK.match(clause.words.text, start)
        return start > clause.predicate[-1][1] and bool(_ANOTHER_RULE.search(between))

    def naming(self) -> list[Placed]:
        """The subject's terms. Of "Grantor, Ann Rudd," either name will do."""
        text, start = self.clause.words.text, self.clause.subject[0]
        named = groupby(self.printed(SUBJECT), lambda one: text.count(",", start, one.term.start))
        first, *others = [list(terms) for _, terms in named] or [[]]
        if any(self.part_of(one) == SUBJECT for one in first):
            return first
        return next((t for t in others[:1] if all(self.part_of(o) == SUBJECT for o in t)), first)

    def claimed(self, part: int) -> list[Placed]:
        return [one for one in self.said if one.part == part and one.term.is_content]

    def printed(self, zone: int) -> list[Placed]:
        return [one for one in self.source if one.part == zone and one.term.is_content]


def claimed_terms(claim: Claim) -> list[Placed]:
    # Read together, since "is under | 18" and "at or below | 45" run on into the target.
    verbs_end, run_on = len(claim.predicate), terms_of(f"{claim.predicate} {claim.target}")
    return [
        *(Placed(term, SUBJECT) for term in terms_of(claim.subject)),
        *(Placed(term, PREDICATE if term.start < verbs_end else TARGET) for term in run_on),
        *(
            Placed(term, part)
            for part, text in enumerate(claim.qualifiers, QUALIFIER)
            for term in terms_of(_unlabelled(text))
        ),
    ]


def _unlabelled(qualifier: str) -> str:
    """The label of "exception: the lessor consents" stands for an "unless"."""
    words = _LABEL.sub("", qualifier)
    excepts = words != qualifier and qualifier.lower().startswith(("except", "excl", "unless"))
    cued = any(term.key in ("except", "not") for term in terms_of(words)[:3])
    return f"unless {words}" if excepts and not cued else words


def align(claim: Claim, clause: Clause) -> Alignment:
    said = claimed_terms(claim)
    zones = [
        *((PREDICATE, region) for region in clause.predicate),
        (SUBJECT, clause.subject),
        (TARGET, clause.target),
        *enumerate((one.region for one in clause.qualifiers), QUALIFIER),
    ]
    source = [
        Placed(term, next((zone for zone, (a, b) in zones if a < term.end <= b), OTHER))
        for term in terms_of(clause.words.text)
    ]
    runs = sorted(_runs(said, source), key=lambda run: -_worth(run, said, source))
    for at, there, length in runs:
        for one, other in zip(range(at, at + length), range(there, there + length), strict=True):
            if said[one].partner is None and source[other].partner is None:
                said[one].partner, source[other].partner = other, one
    for at, _, length in runs:
        run = said[at : at + length]
        whole_part = length == sum(one.part == run[0].part for one in said)
        if sum(one.term.is_content for one in run) > 1 or (whole_part and run[0].part >= QUALIFIER):
            for placed in run:
                placed.repeats = placed.partner is None
    _give_the_subject_its_own(said, source)
    _set_other_items_aside(clause, source)
    return Alignment(claim, clause, said, source)


def _set_other_items_aside(clause: Clause, source: list[Placed]) -> None:
    """What holds of "a bus, a van, and a truck" holds of each, so a triple may name one."""
    start, end = clause.target
    parts = claim_of(clause).parts[:3]
    listed = _LIST.search(parts[2])
    if not listed or "mean" in parts[1]:
        return
    if listed[1] == "or" and "includ" not in parts[1] and force_of(*parts) not in _OF_EACH:
        return
    cuts = [start + cut.start() for cut in _BETWEEN_ITEMS.finditer(parts[2], 0, listed.end())]
    terms = (one for one in source if one.part == TARGET and start <= one.term.start < end)
    items = [list(item) for _, item in groupby(terms, lambda one: bisect(cuts, one.term.start))]
    left = [i for i in items if not any(o.partner is not None and o.term.is_content for o in i)]
    for item in left if len(left) < len(items) else ():
        for one in item:
            one.part = OTHER


def _give_the_subject_its_own(said: list[Placed], source: list[Placed]) -> None:
    """A qualifier that names the subject again must not take its words from it."""
    for at, one in enumerate(said):
        for there, other in enumerate(source if one.part == SUBJECT else ()):
            alike = other.part == SUBJECT and other.term.key == one.term.key
            if alike and one.partner is None and said[other.partner or 0].part >= QUALIFIER:
                taker = said[other.partner or 0]
                taker.partner, taker.repeats, one.partner, other.partner = None, True, there, at


def _runs(said: list[Placed], source: list[Placed]) -> list[tuple[int, int, int]]:
    places = defaultdict(list)
    for there, one in enumerate(source):
        places[one.term.key].append(there)

    def carries_on(at: int, there: int) -> bool:
        return (
            0 < at < len(said)
            and 0 < there < len(source)
            and said[at].part == said[at - 1].part
            and all(said[at - n].term.key == source[there - n].term.key for n in (0, 1))
        )

    runs = []
    for at, one in enumerate(said):
        for there in places[one.term.key][:_MOST_OCCURRENCES]:
            if not carries_on(at, there):
                length = 1
                while carries_on(at + length, there + length):
                    length += 1
                runs.append((at, there, length))
    return runs


def _worth(run: tuple[int, int, int], said: list[Placed], source: list[Placed]) -> float:
    at, there, length = run
    size = sum(0.4 if one.term.kind is Kind.LINK else 1 for one in said[at : at + length])
    part, zone = said[at].part, source[there].part
    in_place = min(part, QUALIFIER) == min(zone, QUALIFIER)
    return size + (0.9 if in_place else 0) + (0 if zone == OTHER else 0.5)


def fit(alignment: Alignment) -> float:
    """How surely this is the clause that the claim is about, whether or not it is right."""
    score = 0.0
    for one in alignment.said:
        zone = alignment.zone_of(one)
        if zone is not None and one.term.kind is not Kind.LINK:
            in_place = min(one.part, QUALIFIER) == min(zone, QUALIFIER)
            score += 0.2 if zone == OTHER else 1 + 0.25 * in_place
    verbs = alignment.claimed(PREDICATE)
    if any(alignment.zone_of(one) == PREDICATE for one in verbs):
        score += 3
    elif not verbs and not alignment.printed(PREDICATE):
        score += 2
    unclaimed = sum(one.partner is None and one.part != OTHER for one in alignment.source)
    return score - 0.002 * unclaimed + 0.3 * (alignment.clause.standing == "asserted")
