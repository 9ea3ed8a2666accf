"""Which names are one party."""

from collections import defaultdict
from collections.abc import Sequence, Set
from datetime import date
from functools import cache
from itertools import combinations
from types import ModuleType

from titlechain.chain.deciding import NamePair
from titlechain.evidence.notices import Finding, Hold
from titlechain.record.examination import Join
from titlechain.record.instruments import Recital, Record, Stance
from titlechain.record.parties import Capacity, Party
from titlechain.rulebook.model import Rules
from titlechain.values.names import Name, are_variants, possible_variants, variance_family

PROVE_IDENTITY = "Obtain an affidavit of identity, or a corrected deed."


class Identities:
    """A party is the key of one of its names. A decision, a recital or a rule joins two keys."""

    def __init__(
        self,
        record: Record,
        rules: Rules,
        same: Sequence[NamePair] = (),
        apart: Sequence[NamePair] = (),
    ) -> None:
        self.joins: list[Join] = []
        self.holds: list[Hold] = []
        self.findings: list[Finding] = []
        self._parent: dict[str, str] = {}
        self._represents = rules.fiduciary
        self._denied = {
            frozenset(name.key for name in r.names): r
            for r in record.recitals
            if r.stance is Stance.DENIED
        }
        self._apart = apart
        self._decided = {frozenset((one.key, other.key)) for one, other, _ in (*same, *apart)}
        for one, other, decision in same:
            if self._merge(one, other):
                why = f"Decision {decision.id}: {decision.reason}"
                self.joins.append(Join((one.printed, other.printed), "decision", None, why))
        for recital in record.recitals:
            decided = frozenset(name.key for name in recital.names) in self._decided
            if recital.stance is Stance.AFFIRMED and not decided:
                self._join_by_recital(recital)
        if rules.name_variance:
            self._join_variants(record)
        for recital in record.recitals:
            if recital.stance is Stance.MISREAD and not self.denied(*recital.names):
                self._join_misread(recital)
        self._shown = self._latest_names(record) if self.joins else {}
        self._unclear: dict[str, list[Recital]] = defaultdict(list)
        for recital in record.recitals:
            for name in recital.names if recital.stance is Stance.UNCLEAR else ():
                self._unclear[self.of_name(name)].append(recital)

    def of_name(self, name: Name) -> str:
        key, parent = name.key, self._parent
        while key in parent:
            # Each look-up halves the path, or a party with many names would be slow to find.
            parent[key] = parent.get(parent[key], parent[key])
            key = parent[key]
        return key

    def shown_as(self, name: Name) -> Name:
        """One name for a party throughout: the last that they used, in its fullest form."""
        return self._shown.get(self.of_name(name), name)

    def _latest_names(self, record: Record) -> dict[str, Name]:
        shown: dict[str, Name] = {}
        for entry in sorted(record.entries, key=lambda entry: entry.effective or date.min):
            for name in map(self.holder_name, (*entry.grantor.parties, *entry.grantee.parties)):
                earlier = shown.get(self.of_name(name))
                if (
                    earlier is None
                    or not are_variants(earlier, name)
                    or len(name.key) > len(earlier.key)
                ):
                    shown[self.of_name(name)] = name
        return shown

    def of(self, party: Party) -> str:
        return self.of_name(self.holder_name(party))

    def holder_name(self, party: Party) -> Name:
        """Whose title it is. Without the fiduciary rule, a representative is just a name."""
        return party.principal if self._represents else party.name

    def unclear_recital(self, party: str, holders: Set[str]) -> Recital | None:
        """A sentence that might join a stranger to someone who has held title."""
        for recital in self._unclear.get(party, ()):
            pair = {self.of_name(name) for name in recital.names}
            if not holders.isdisjoint(pair) and not self.denied(*recital.names):
                return recital
        return None

    def denied(self, one: Name, other: Name) -> bool:
        return frozenset((one.key, other.key)) in self._denied or self._kept_apart(one, other)

    def _kept_apart(self, one: Name, other: Name) -> bool:
        """Also through any third name, or two joins would undo the decision."""
        parties = {self.of_name(one), self.of_name(other)}
        return any({self.of_name(a), self.of_name(b)} == parties for a, b, _ in self._apart)

    def _merge(self, one: Name, other: Name) -> bool:
        if self._kept_apart(one, other):
            return False
        first, second = self.of_name(one), self.of_name(other)
        if first != second:
            self._parent[second] = first
        return first != second

    def _join_by_recital(self, recital: Recital) -> None:
        one, other = recital.names
        denial = self._denied.get(frozenset((one.key, other.key)))
        if denial and denial.quote != recital.quote:
            why = (
                f'The record both joins {one.printed} and {other.printed} ("{recital.quote}") '
                f'and doubts it ("{denial.quote}").'
            )
            self.holds.append(
                Hold(
                    "recitals_conflict",
                    recital.entry,
                    why,
                    PROVE_IDENTITY,
                    recital.evidence + denial.evidence,
                )
            )
        elif denial:
            return
        if self._merge(one, other):
            self.joins.append(
                Join(
                    (one.printed, other.printed),
                    "recital" if recital.evidence else "decision",
                    recital.entry,
                    recital.quote,
                    recital.evidence,
                )
            )

    def _join_misread(self, recital: Recital) -> None:
        """Provisional, so that the chain can be shown past a name that OCR may have got wrong."""
        one, other = recital.names
        if self._merge(one, other):
            why = f"{recital.quote} differ only where OCR was unsure. They are shown as one party."
            names = (one.printed, other.printed)
            self.joins.append(Join(names, "ocr", recital.entry, why, recital.evidence))
            next_step = "Compare the names on the pages. If they do differ, the chain breaks here."
            self.holds.append(Hold("ocr_name", recital.entry, why, next_step, recital.evidence))

    def _join_variants(self, record: Record) -> None:
        families: dict[str, dict[str, Name]] = defaultdict(dict)
        entries: dict[str, list[str]] = defaultdict(list)
        takers: set[str] = set()
        together: set[frozenset[str]] = set()
        dead_by: dict[str, date] = {}
        last_took: dict[str, date] = {}
        for side in record.caption.opening:
            for party in side.parties:
                takers.add(party.principal.key)
                families[variance_family(party.principal)][party.principal.key] = party.principal
        for entry in record.entries:
            taking = [p.principal for p in entry.grantee.parties] + [
                t.name for d in entry.terms.deaths for t in d.takers
            ]
            giving = [
                p.principal for p in entry.grantor.parties if p.capacity is not Capacity.OFFICER
            ]
            takers.update(name.key for name in taking)
            # Two names side by side in one deed are two people, however alike.
            together.update(
                frozenset((a.key, b.key)) for a, b in combinations((giving + taking)[:30], 2)
            )
            for name in (*giving, *(d.decedent for d in entry.terms.deaths), *taking):
                families[variance_family(name)].setdefault(name.key, name)
                entries[name.key].append(entry.id)
            if entry.effective:
                dead_by |= {death.decedent.key: entry.effective for death in entry.terms.deaths}
                last_took |= {
                    name.key: max(entry.effective, last_took.get(name.key, date.min))
                    for name in taking
                    if not entry.terms.deaths
                }
        for family in families.values():
            for name, near in possible_variants(list(family.values())):
                fits = [
                    o
                    for o in near
                    if o.key in takers
                    and self.of_name(o) != self.of_name(name)
                    and _may_be(name, o)
                ]
                if name.key in takers:
                    fits = [other for other in fits if other.suffix == name.suffix]
                if len({self.of_name(other) for other in fits}) != 1:
                    continue
                other = fits[0]
                already = [n for n in family.values() if self.of_name(n) == self.of_name(other)]
                conflict = any(
                    not _may_be(name, n) and n.words[0] == name.words[0] for n in already
                )
                rivals = name.key in takers and any(
                    _may_be(other, n) and not _may_be(name, n) for n in family.values()
                )
                outlived = any(
                    last_took.get(a.key, date.min) > dead_by.get(b.key, date.max)
                    for a, b in ((name, other), (other, name))
                )
                if not (
                    conflict
                    or rivals
                    or outlived
                    or self.denied(name, other)
                    or frozenset((name.key, other.key)) in together
                ):
                    self._join_variant(name, other, entries)

    def _join_variant(self, name: Name, other: Name, entries: dict[str, list[str]]) -> None:
        self._merge(other, name)
        where = tuple(dict.fromkeys((*entries[other.key][:1], *entries[name.key][:1])))
        why = f"{name.printed} is presumed to be {other.printed}, the only holder whose name fits."
        entry = where[-1] if where else None  # both may stand only in the opening ownership
        self.joins.append(Join((other.printed, name.printed), "name_variance", entry, why))
        self.findings.append(Finding("name_variance", where, why))
        if name.suffix != other.suffix:
            why = (
                f'{other.printed} and {name.printed} differ by "Sr.", which may or may not be '
                "the same person."
            )
            self.holds.append(Hold("name_variance", entry, why, PROVE_IDENTITY))


def _may_be(one: Name, other: Name) -> bool:
    return are_variants(one, other) and (
        one.suffix == other.suffix or {one.suffix, other.suffix} == {"", "sr"}
    )


@cache
def _fuzz() -> ModuleType:
    from rapidfuzz import fuzz

    return fuzz


def look_alike(one: Name, other: Name) -> bool:
    """Near enough to be worth offering to the examiner. It never joins anything."""
    fuzz = _fuzz()
    if one.organisation or other.organisation:
        return one.organisation == other.organisation and (
            one.words[0] == other.words[0] != "the" or fuzz.ratio(one.key, other.key) >= 85
        )
    same_given = len(one.words) > 2 and one.words[:-1] == other.words[:-1]
    shares_two_names = one.words[-1] == other.words[-1] and any(
        len(word) > 1 and word in other.words[:-1] for word in one.words[:-1]
    )
    # The cut-off lets most comparisons end early.
    return (
        same_given
        or shares_two_names
        or fuzz.token_sort_ratio(one.key, other.key, score_cutoff=80) >= 85
    )
