"""Invented records, and what an honest model would say of them."""

from titles.jobs import FIRST, MARRIED, SECOND, runsheet

import titlechain

KEY = "sk-test-0123456789"
CLEAN, BROKEN = runsheet(FIRST, SECOND), runsheet(FIRST, MARRIED)


def entry(number, grantor, grantee, day, lines, **changes):
    return {
        "entry": f"E{number}",
        "lines": lines.split(),
        "instrument_class": "conveyance",
        "grantor": grantor,
        "grantee": grantee,
        "interest": "1/1",
        "executed_on": day,
        "recorded_on": None,
        "recites": None,
    } | changes


ONE = entry(1, "Nora Vane", "Mary Holt", "1950-05-03", "L2")
TWO = entry(2, "Mary Holt", "Ida Pell", "1960-05-03", "L3")
STRANGER = TWO | {"grantor": "Mary Vance"}


def reply(*entries, **changes):
    return {
        "root_owner": "Nora Vane",
        "entries": list(entries),
        "aliases": [],
        "chain": ["E1", "E2"],
        "current_holder": "Ida Pell",
        "breaks": [],
        "verdict": "CLEAN",
    } | changes


def examine(text, reader="model"):
    [result] = titlechain.examine_text(text, reader=reader)
    return result


def outcome(result):
    return result.verdict, sorted({hold.code for hold in result.holds})
