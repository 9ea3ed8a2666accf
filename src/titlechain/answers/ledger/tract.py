"""One examination, with the look-ups and phrases that every ledger answer needs."""

from collections.abc import Iterable
from datetime import date
from functools import cached_property
from typing import NamedTuple

from titlechain.evidence import wording
from titlechain.record.examination import EntryResult, Examination, Movement, ParsedParty
from titlechain.record.kinds import Estate
from titlechain.values.names import fold

ESTATES = {
    Estate.FEE: "the fee",
    Estate.SURFACE: "the surface",
    Estate.MINERALS: "the minerals",
    Estate.ROYALTY: "the royalty",
    Estate.LEASEHOLD: "the leasehold",
    Estate.OVERRIDE: "production, as an overriding royalty",
    Estate.LIFE_ESTATE: "a life estate",
}
PARTIES = ("grantor", "grantee")
DATES = ("executed_on", "recorded_on")


class Line(NamedTuple):
    """A statement and the entries behind it. `fields` say which of their words to quote.

    It is `concluded` when the engine worked it out, so that a hold could change it.
    """

    text: str
    entries: tuple[str, ...] = ()
    fields: tuple[str, ...] = PARTIES
    concluded: bool = True
    caution: str = ""


class Tract:
    def __init__(self, examination: Examination) -> None:
        self.result = examination
        self.entries = {e.entry: e for e in examination.entries if not e.excluded_by}
        self._joined: dict[str, frozenset[str]] = {}
        for pair in (*examination.aliases, *(join.names for join in examination.joins)):
            group = self.one_party(pair[0]) | self.one_party(pair[1])
            self._joined |= dict.fromkeys(group, group)

    def one_party(self, name: str) -> frozenset[str]:
        """Every name, folded, that the examination takes for this one."""
        return self._joined.get(fold(name), frozenset({fold(name)}))

    @cached_property
    def names(self) -> list[str]:
        result = self.result
        sides = (names_of(side) for e in self.entries.values() for side in (e.grantors, e.grantees))
        moved = (name for move in result.movements for name in (move.grantor, move.grantee))
        owners = (owner.party for owner in (*result.owners, *result.claims))
        joined = (name for join in result.joins for name in join.names)
        found = (*owners, *moved, *joined, *(name for side in sides for name in side))
        return [name for name in dict.fromkeys(found) if name and fold(name) != "the public"]

    @cached_property
    def movements(self) -> dict[str | None, list[Movement]]:
        by_entry: dict[str | None, list[Movement]] = {}
        for move in self.result.movements:
            by_entry.setdefault(move.entry, []).append(move)
        return by_entry

    def givers(self, entry: EntryResult) -> set[str]:
        moved = (move.grantor for move in self.movements.get(entry.entry, ()) if move.grantor)
        return set(map(fold, (*names_of(entry.grantors), *moved)))

    def takers(self, entry: EntryResult) -> set[str]:
        moved = (move.grantee for move in self.movements.get(entry.entry, ()))
        return set(map(fold, (*names_of(entry.grantees), *moved)))

    @cached_property
    def links(self) -> list[EntryResult]:
        return [self.entries[entry] for entry in self.result.chain if entry in self.entries]

    @property
    def last_links(self) -> tuple[str, ...]:
        """What is cited for an absence, which no one instrument shows."""
        return tuple(entry.entry for entry in self.links[-3:]) or tuple(self.entries)[-1:]

    @property
    def searched(self) -> str:
        count = len(self.entries)
        return f"the {count} entries examined" if count != 1 else "the one entry examined"


def names_of(parties: Iterable[ParsedParty]) -> list[str]:
    return [name for party in parties for name in (party.name, party.acts_for) if name]


def day_in_words(day: date) -> str:
    return f"{day:%B} {day.day}, {day.year}"


def listed(items: Iterable[str]) -> str:
    return wording.listed(dict.fromkeys(items))


def sentence(text: str) -> str:
    return text if text.endswith(".") else f"{text}."


def described(entry: EntryResult) -> str:
    """Such as "E4 (WD, dated October 4, 1921, recorded October 6, 1921, 26/310)"."""
    parts = [entry.label]
    for verb, day, text in (
        ("dated", entry.executed_on, entry.executed_text),
        ("recorded", entry.recorded_on, entry.recorded_text),
    ):
        parts += [f"{verb} {day_in_words(day) if day else text}"] if day or text else []
    parts.append(entry.reference)
    parts += [f"as corrected by {listed(decisions_on(entry))}"] if entry.decided else []
    about = ", ".join(filter(None, parts))
    return f"{entry.entry} ({about})" if about else entry.entry


def decisions_on(entry: EntryResult) -> list[str]:
    return [value.decision for value in entry.decided.values()]
