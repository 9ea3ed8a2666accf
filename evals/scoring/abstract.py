"""Grade the answer for one abstract."""

from collections import Counter
from dataclasses import dataclass, field

from evals.compare import Difference, alias_set, same, typed_breaks
from evals.keys import ENTRY_FIELDS, Row

# Upstream first: a miss is filed under the earliest cause, since the later ones follow from it.
CAUSES = (
    "unanswered",
    "held",
    "tract_split",
    "entry_missing",
    "entry_extra",
    "class_misread",
    "date_unresolved",
    "entry_misread",
    "root_misread",
    "alias_missed",
    "alias_invented",
    "chain_wrong_links",
    "chain_wrong_order",
    "break_missed",
    "break_invented",
    "break_mistyped",
    "holder_wrong",
    "verdict_wrong",
)
# Inputs to the engine that are scored on their own. They explain a wrong tract but never make one.
SCORED_APART = {"root_misread", "alias_missed", "alias_invented"}


@dataclass
class Grade:
    key: Row
    hits: Counter[str] = field(default_factory=Counter)
    totals: Counter[str] = field(default_factory=Counter)
    faults: set[str] = field(default_factory=set)
    differences: list[Difference] = field(default_factory=list)

    @property
    def cause(self) -> str | None:
        """The one cause of this miss, or None when the tract is all correct."""
        return min(self.faults, key=CAUSES.index) if self.faults - SCORED_APART else None

    def count(self, measure: str, hits: int, total: int = 1) -> None:
        self.hits[measure] += hits
        self.totals[measure] += total

    def fault(self, cause: str, name: str, want: object, got: object) -> None:
        self.faults.add(cause)
        self.differences.append(Difference(name, want, got))


def grade_abstract(key: Row, tracts: list[Row]) -> Grade:
    """`tracts` is all that was printed for the file; none at all is wrong on every unit."""
    grade = Grade(key)
    answer = tracts[0] if tracts else {}
    _verdict(grade, answer)
    if key["verdict"] != "HOLD":
        if len(tracts) > 1:
            grade.fault("tract_split", "tracts", 1, len(tracts))
        for unit in (_entries, _parties, _chain, _breaks):
            unit(grade, answer)
    if not tracts:
        grade.faults = {"unanswered"}
        grade.differences = [Difference("verdict", key["verdict"], None)]
    grade.count("unanswered", not tracts)
    grade.count("tract", grade.cause is None)
    return grade


def _verdict(grade: Grade, answer: Row) -> None:
    want, got = grade.key["verdict"], answer.get("verdict")
    grade.count("verdict", want == got)
    grade.count("hold", got == "HOLD")
    grade.count("false_clean", want == "BROKEN" and got == "CLEAN", want == "BROKEN")
    grade.count("false_broken", want == "CLEAN" and got == "BROKEN", want == "CLEAN")
    grade.count("hold_cleared", want == "HOLD" and got == "CLEAN", want == "HOLD")
    if want != got:
        grade.fault("held" if got == "HOLD" else "verdict_wrong", "verdict", want, got)
        for hold in answer.get("holds") or []:
            reason = f"{hold.get('code')} at {hold.get('entry')}: {hold.get('why')}"
            grade.differences.append(Difference("hold", None, reason))


def _entries(grade: Grade, answer: Row) -> None:
    unmatched = list(answer.get("entries") or [])
    for want in grade.key["entries"]:
        got = next((row for row in unmatched if row.get("entry") == want["entry"]), None)
        if got is None:
            wrong = list(ENTRY_FIELDS)
            grade.fault("entry_missing", "entry", want["entry"], None)
        else:
            unmatched.remove(got)
            wrong = [name for name in ENTRY_FIELDS if not same(name, want[name], got.get(name))]
            for name in wrong:
                cause = _misreading(name, got.get(name))
                grade.fault(cause, f"{want['entry']}.{name}", want[name], got.get(name))
        grade.count("entry", not wrong)
        for name in ENTRY_FIELDS:
            grade.count(name, name not in wrong)
    grade.count("entry_extra", len(unmatched), 0)
    for extra in unmatched:
        grade.fault("entry_extra", "entry", None, extra.get("entry"))


def _misreading(name: str, got: object) -> str:
    if name == "instrument_class":
        return "class_misread"
    return "date_unresolved" if name.endswith("_on") and got is None else "entry_misread"


def _parties(grade: Grade, answer: Row) -> None:
    for name, cause in (("root_owner", "root_misread"), ("current_holder", "holder_wrong")):
        right = same(name, grade.key[name], answer.get(name))
        grade.count(name, right)
        if not right:
            grade.fault(cause, name, grade.key[name], answer.get(name))
    keyed, answered = grade.key["aliases"], answer.get("aliases") or []
    want, got = alias_set(keyed), alias_set(answered)
    grade.count("alias", len(want & got), len(want))
    grade.count("alias_invented", len(got - want), 0)
    if want != got:
        grade.fault("alias_missed" if want - got else "alias_invented", "aliases", keyed, answered)


def _chain(grade: Grade, answer: Row) -> None:
    want, got = grade.key["chain"], answer.get("chain") or []
    same_links = Counter(want) == Counter(got)
    grade.count("position", sum(a == b for a, b in zip(want, got, strict=False)), len(want))
    grade.count("chain_links", same_links)
    grade.count("chain_order", want == got)
    if want != got:
        grade.fault("chain_wrong_order" if same_links else "chain_wrong_links", "chain", want, got)


def _breaks(grade: Grade, answer: Row) -> None:
    want, got = typed_breaks(grade.key), typed_breaks(answer)
    paired = (Counter(pair for pair, _ in want) & Counter(pair for pair, _ in got)).total()
    grade.count("break_pair", paired, len(want))
    grade.count("break_type", (Counter(want) & Counter(got)).total(), len(want))
    grade.count("break_invented", len(got) - paired, 0)
    if paired < len(want):
        grade.fault("break_missed", "breaks", want, got)
    elif paired < len(got):
        grade.fault("break_invented", "breaks", want, got)
    elif want != got:
        grade.fault("break_mistyped", "breaks", want, got)
