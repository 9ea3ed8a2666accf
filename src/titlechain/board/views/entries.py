"""One instrument's fields, and the instruments behind one party's share."""

from titlechain.board.views.requirements import Offer, heirs_offers
from titlechain.board.views.tracts import Shown
from titlechain.chain.tracing import trace
from titlechain.reading.gathered.marking import field_text
from titlechain.record.decisions import ENTRY_FIELDS
from titlechain.record.examination import EntryResult, Movement
from titlechain.record.instruments import Entry
from titlechain.reports.content.decided import decided_note, decided_tag
from titlechain.reports.content.phrases import term
from titlechain.values.shares import fraction_text

_ALWAYS_SHOWN = list(ENTRY_FIELDS)[:9]
_MOST_STEPS = 200


def entry(shown: Shown, entry_id: str) -> dict[str, object] | None:
    result = next((one for one in shown.result.entries if one.entry == entry_id), None)
    if result is None:
        return None
    # A waived gap is in the result, but was never read.
    read = next((one for one in shown.as_read.entries if one.id == entry_id), None)
    decided = result.decided.get("entry")
    return {
        "entry": entry_id,
        "label": result.label,
        "effect": f"{result.effect} {decided_note(result)}".strip(),
        "decided": decided.decision if decided else None,
        "fields": _fields(result, read) if read else [],
        "offers": _offers(result, read) if read else [],
    }


def _fields(result: EntryResult, read: Entry) -> list[dict[str, object]]:
    fields: list[dict[str, object]] = []
    for field, key in ENTRY_FIELDS.items():
        decided, text = result.decided.get(key), field_text(read, field)
        if field in _ALWAYS_SHOWN or decided or text:
            fields.append(
                {
                    "field": field,
                    "name": "Instrument" if field == "label" else term(field),
                    "text": text,
                    "decided": decided.decision if decided else None,
                    "printed": decided.printed if decided else None,
                    "spans": decided.evidence if decided else result.evidence.get(key, ()),
                }
            )
    return fields


def _offers(result: EntryResult, read: Entry) -> list[Offer]:
    if result.excluded_by:
        return [Offer("withdraw", "Include again", {"decision": result.excluded_by})]
    about = {"entry": read.id}
    fraction = Offer("double-fraction", "Double fraction", about)
    return [
        Offer("reclassify", "Reclassify", about),
        Offer("exclude", "Exclude", about),
        *heirs_offers(read),
        *([fraction] if read.terms.has_a_double_fraction else []),
    ]


def traced(shown: Shown, party: str) -> dict[str, object]:
    result = shown.result
    entries = {one.entry: one for one in result.entries}
    steps = trace(result, party)
    held = [row for row in (*result.owners, *result.claims) if row.party == party]
    paid = [row for row in result.revenue if row.party == party]
    vesting = [e for row in held for e in row.vested_by] + [e for row in paid for e in row.leases]
    sums = [
        f"{term(row.estate)}{' (claim)' * (row in result.claims)}: "
        f"{fraction_text(row.interest)} = {row.decimal}"
        for row in held
    ]
    sums += [f"{term(row.kind)}: {row.arithmetic} = {row.decimal}" for row in paid]
    return {
        "party": party,
        "left_out": max(len(steps) - _MOST_STEPS, 0),
        "steps": [_step(move, entries.get(move.entry or "")) for move in steps[-_MOST_STEPS:]],
        "sums": sums,
        "spans": _naming(entries[vesting[0]], bool(held))
        if vesting
        else result.evidence.get("root_owner", ()),
    }


def _naming(entry: EntryResult, as_taker: bool) -> object:
    keys = ("deaths", "grantee", "interest", "reservations") if as_taker else ("grantor", "remarks")
    return [span for key in keys for span in entry.evidence.get(key, ())]


def _step(move: Movement, entry: EntryResult | None) -> dict[str, object]:
    share = f"{fraction_text(move.moved)} of the {term(move.estate).lower()}"
    held = f"held {fraction_text(move.held)}" if move.held else "held nothing of record"
    text = f"{move.grantor} {held}; {share} goes to {move.grantee}{' as a claim' * move.claim}."
    return {
        "entry": move.entry,
        "text": text + (decided_tag(entry) if entry else "")
        if move.grantor
        else f"{move.grantee} opens the record with {share}.",
        "arithmetic": move.arithmetic,
    }
