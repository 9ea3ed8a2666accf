"""Transcribe planted facts into a key row. Nothing is derived here, so no engine grades itself."""

from evals.corpus.facts import Instrument, Tract
from evals.keys import Row


def key_row(file: str, tract: Tract) -> Row:
    ids = {entry: f"E{number}" for number, entry in enumerate(tract.entries, 1)}
    return {
        "file": file,
        "case": tract.case,
        "group": tract.case,
        "root_owner": tract.root_owner,
        "entries": [_entry_row(entry, ids) for entry in ids],
        "aliases": [list(pair) for pair in tract.aliases],
        "chain": [ids[link] for link in tract.links],
        "current_holder": tract.links[-1].grantee,
        "breaks": [
            {
                "break_type": planted.break_type,
                "from_instrument": ids[planted.before],
                "to_instrument": ids[planted.at],
            }
            for planted in tract.breaks
        ],
        "verdict": "BROKEN" if tract.breaks else "CLEAN",
    }


def _entry_row(entry: Instrument, ids: dict[Instrument, str]) -> Row:
    share = entry.share if entry.instrument_class == "conveyance" else None
    return {
        "entry": ids[entry],
        "instrument_class": entry.instrument_class,
        "grantor": entry.grantor,
        "grantee": entry.grantee,
        "interest": None if share is None else f"{share.numerator}/{share.denominator}",
        "executed_on": entry.executed.isoformat(),
        "recorded_on": entry.recorded.isoformat(),
        "recites": ids.get(entry.cites, "absent") if entry.cites else None,
    }
