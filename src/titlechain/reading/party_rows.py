"""An index that gives one instrument a row for each of its parties."""

from titlechain.evidence.passage import Passage
from titlechain.reading.drafts import REFERENCES, SIDES, Draft, Field

_MAY_DIFFER = (*SIDES, Field.IGNORED)


def with_party_rows_joined(drafts: list[Draft]) -> list[Draft]:
    """Rows in a run that differ only in one party. A share on each would make them two grants."""
    joined: list[Draft] = []
    names: dict[Field, set[str]] = {}
    for draft in drafts:
        new = [side for side in SIDES if draft.get(side).text not in names.get(side, ())]
        several = any(len(listed) > 1 for listed in names.values())
        if (
            joined
            and _same_instrument(joined[-1], draft)
            and (len(new) == 1 or (several and not new))
        ):
            joined[-1].whole = Passage.join((joined[-1].whole, draft.whole), "  ")
            for side in new:
                joined[-1].add(side, draft.get(side), "; ")
                names[side].add(draft.get(side).text)
        else:
            joined.append(draft)
            names = {side: {draft.get(side).text} for side in SIDES}
    return joined


def _same_instrument(one: Draft, other: Draft) -> bool:
    fields = (one.fields.keys() | other.fields.keys()).difference(_MAY_DIFFER)
    states_more = fields & {Field.INTEREST, Field.NET_ACRES, Field.MINERAL_INTEREST, Field.REMARKS}
    return (
        any(one.get(field) for field in REFERENCES if field is not Field.BOOK)
        and one.has_both_sides
        and other.has_both_sides
        and not (states_more or other.doubts)
        and all(one.get(field).text == other.get(field).text for field in fields)
    )
