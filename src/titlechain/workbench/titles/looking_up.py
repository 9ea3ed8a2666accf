"""The entry or the party that an examiner means."""

from difflib import get_close_matches

from titlechain.evidence.notices import TitlechainError
from titlechain.record.instruments import Entry, Record
from titlechain.values.names import Name, fold, parse_name


def entry_named(record: Record, wanted: str) -> Entry:
    entry_id = f"E{wanted.strip().upper().removeprefix('E')}"
    if entry := next((one for one in record.entries if one.id.upper() == entry_id), None):
        return entry
    listed = f"{record.entries[0].id} to {record.entries[-1].id}"
    raise TitlechainError(
        record.file, f'there is no entry "{wanted}"', f"Its entries are {listed}."
    )


def party_named(record: Record, wanted: str) -> Name:
    """The whole name, in any usual form. A part of one is never enough to decide who is meant."""
    names = record.names()
    by_print = {fold(name.printed): name for name in names.values()}
    for entry in record.entries:
        for side in (entry.grantor, entry.grantee):
            if len(side.parties) == 1:
                by_print.setdefault(fold(side.printed), side.parties[0].principal)
    if found := fold(wanted) and (by_print.get(fold(wanted)) or names.get(parse_name(wanted).key)):
        return found
    words = set(fold(wanted).split())
    near = [text for text in by_print if words and words <= set(text.split())]
    near = near or get_close_matches(fold(wanted), by_print, 5, 0.5)
    offered = "; ".join(dict.fromkeys(by_print[text].printed for text in near[:8]))
    next_step = f"The nearest names are: {offered}." if near else "Give it as the record prints it."
    raise TitlechainError(record.file, f'no one in the record is named "{wanted}"', next_step)
