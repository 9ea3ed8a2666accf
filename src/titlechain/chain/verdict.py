"""Which breaks stand whatever the holds turn out to mean, and the verdict that follows."""

from msgspec.structs import replace

from titlechain.chain.walk import Walk
from titlechain.evidence.notices import Hold
from titlechain.record.examination import Break, Verdict
from titlechain.record.instruments import Entry
from titlechain.record.kinds import GAPS, BreakType

_ABOUT_DATES = {"date_unreadable", "date_unresolved", "date_order"}
# A model that fails, or cannot show its words, casts no doubt on a break that the source shows.
_OF_THE_MODEL_ALONE = {"model_failed", "model_unverified"}
# Holds that may hide a grantee, and so may close a gap anywhere after them.
_HIDE_A_TAKER = {
    "entry_unread",
    "entry_too_long",
    "party_unread",
    "parties_unnamed",
    "party_missing",
    "roles_unclear",
    "row_unclear",
    "row_misaligned",
    "takers_conflict",
}
_ABOUT_WHO_SIGNED = _HIDE_A_TAKER | {
    "recital_unread",
    "label_missing",
    "forced_transfer",
    "clause_unread",
    "parcel_missing",
    "instrument_incomplete",
    "death_recited",
}


def with_provisional_marks(walk: Walk, holds: list[Hold]) -> list[Break]:
    position = {entry: place for place, entry in enumerate(walk.entries)}
    doubts = [_Doubt(walk, hold) for hold in holds]

    def is_provisional(item: Break) -> bool:
        broken = walk.entries[item.to_instrument]
        grantors = set(map(walk.who.of, broken.grantor.parties))
        return any(doubt.could_remove(item, broken, grantors, position) for doubt in doubts)

    return [
        replace(item, provisional=bool(doubts) and is_provisional(item)) for item in walk.breaks
    ]


def verdict_of(breaks: list[Break], holds: list[Hold]) -> Verdict:
    if any(not item.provisional for item in breaks):
        return "BROKEN"
    return "HOLD" if holds else "CLEAN"


def _misreading_could_remove(
    hold: Hold, held: Entry, item: Break, position: dict[str, int]
) -> bool:
    def doubts(*fields: str) -> bool:
        lines = {(s.file, s.line) for field in fields for s in held.evidence.get(field, ())}
        return any((span.file, span.line) in lines for span in hold.evidence)

    own = held.id in (item.from_instrument, item.to_instrument)
    earlier = position[held.id] < position[item.to_instrument]
    if doubts("grantor", "grantee", "land"):
        return own or earlier
    if item.break_type is BreakType.OUT_OF_SEQUENCE:
        return own and doubts("executed_on", "recorded_on")
    return item.break_type not in GAPS and (own or earlier)


class _Doubt:
    """A hold, with what is asked of it for every break."""

    def __init__(self, walk: Walk, hold: Hold) -> None:
        self._hold, self._held = hold, walk.entries.get(hold.entry or "")
        self._takers: set[str] = set()
        if held := self._held:
            heirs = (taker.name for death in held.terms.deaths for taker in death.takers)
            self._takers = {*map(walk.who.of, held.grantee.parties), *map(walk.who.of_name, heirs)}

    def could_remove(
        self, item: Break, broken: Entry, grantors: set[str], position: dict[str, int]
    ) -> bool:
        hold, held, takers = self._hold, self._held, self._takers
        own = hold.entry in (item.from_instrument, item.to_instrument)
        if hold.code in _OF_THE_MODEL_ALONE:
            return False
        if hold.code in _ABOUT_DATES:
            return item.break_type is BreakType.OUT_OF_SEQUENCE and (own or hold.entry is None)
        if held is None:
            return (
                hold.code != "opening_unbalanced"
                or item.break_type not in GAPS
                or item.from_instrument is None
            )
        if hold.code == "ocr_doubtful":
            return _misreading_could_remove(hold, held, item, position)
        # An entry with no date has no sure place.
        earlier = position[held.id] < position[item.to_instrument] or (
            hold.code == "instrument_incomplete" and not held.effective
        )
        if held is broken:
            return hold.code in _ABOUT_WHO_SIGNED or item.break_type not in (
                *GAPS,
                BreakType.OUT_OF_SEQUENCE,
            )
        if (
            hold.code == "instrument_incomplete"
            and earlier
            and not (takers and held.grantor.parties)
        ):
            return True
        if not grantors.isdisjoint(takers) or (
            hold.code in _HIDE_A_TAKER and (earlier or not takers)
        ):
            return True
        if item.break_type in GAPS:
            return (earlier and bool(held.terms.deaths)) or (
                hold.code in ("unknown_label", "ambiguous_label") and not takers
            )
        return item.break_type is not BreakType.OUT_OF_SEQUENCE and (own or earlier)
