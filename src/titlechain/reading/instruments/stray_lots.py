"""A deed between the stack's parties that alone names another lot."""

from collections.abc import Iterator

from titlechain.evidence.notices import Hold
from titlechain.record.instruments import Entry
from titlechain.record.kinds import InstrumentClass
from titlechain.values.land import are_apart


def stray_lots(entries: list[Entry]) -> Iterator[Hold]:
    """Without this, a slip of the pen would be a tract of its own with a clean title."""
    deeds = [
        (entry, entry.land)
        for entry in entries
        if entry.instrument_class is InstrumentClass.CONVEYANCE and entry.land and entry.land.plots
    ]
    for entry, land in deeds if len(deeds) > 1 else ():
        givers = {party.principal.key for party in entry.grantor.parties}
        if all(are_apart(land, other) for deed, other in deeds if deed is not entry):
            sources = (d for d, _ in deeds if givers & {p.principal.key for p in d.grantee.parties})
            if source := next(sources, None):
                why = (
                    f'It describes "{entry.land_text}", but its grantor took "{source.land_text}", '
                    "and no other deed here names that land."
                )
                next_step = "Look for a correction deed, or for the grantor's title to this land."
                yield Hold("land_differs", entry.id, why, next_step, entry.evidence["land"])
