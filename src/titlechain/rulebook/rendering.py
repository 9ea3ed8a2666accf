"""A rulebook as a standard that a person can read, and as a file that a person can edit."""

import json
import textwrap
from typing import get_type_hints

from titlechain.record.kinds import SUCCESSIONS, BreakType, InstrumentClass
from titlechain.rulebook.loading import Rulebook
from titlechain.rulebook.model import Rules

_BREAKS = {
    BreakType.MISSING_LINK: (
        "The grantor never took title, and the deed cites a source that the record lacks.",
        "the link before it",
    ),
    BreakType.GRANTOR_GAP: (
        "The grantor never took title, and nothing says where to look.",
        "the link before it",
    ),
    BreakType.OUT_OF_SEQUENCE: (
        "The deed was signed before the one that gave its grantor title.",
        "that vesting instrument",
    ),
    BreakType.OVERLAPPING_CONVEYANCE: (
        "Several deeds from one grantor add up to more than the grantor had.",
        "the first of those deeds",
    ),
    BreakType.FRACTION_MISMATCH: (
        "A grantor's one deed is for more than the grantor had.",
        "the vesting instrument",
    ),
}

_COMMON_GROUND = """\
## Verdict

- **BROKEN**: at least one break stands, however the holds are settled.
- **HOLD**: something unread or undecided could change the verdict or a share. The chain and the
  owners are still shown, as provisional.
- **CLEAN**: every entry is accounted for and the links connect. It says nothing of instruments
  outside the record, and it is not a title opinion.

## Order

The next link is the earliest recorded one whose grantor has taken title. A link waits while its
grantor has too little and a deed to that grantor is still to be placed. A stranger's deed goes
first only if it was recorded before the next link was signed. Execution dates, then references,
stand in for missing recording dates; ties keep the order of the source.

## Parties

Case, punctuation, surname-first order and the spelling of Inc., Co. or L.L.C. never make two
parties. Anything else does, a generational suffix included, unless the record affirms that the two
are one. The statement must give both names, or one name and the word grantor or grantee. A denial,
a doubt or a question joins nothing.

## Shares and dates

Shares are exact fractions. Co-grantees share equally unless told otherwise. A deed passes no more
than its grantor had. Past a gap, or for the later grantee in a double sale, a share is a claim
beside the record owner's. With no patent or opening owner, the first grantor is assumed to own all.

The day of signing is the date of execution; the acknowledgement supplies a missing date or day.
Where either date is unknown, two deeds are not compared.
"""


def readable_standard(book: Rulebook) -> str:
    lines = [f"# {book.file.title or book.name}", "", _COMMON_GROUND, "## Breaks", ""]
    lines += ["A link carries at most one break: the first that fits.", ""]
    lines += ["| | Break | When | Reported between the link and |", "|---|---|---|---|"]
    for number, break_type in enumerate(book.break_precedence, 1):
        when, between = _BREAKS[break_type]
        lines.append(f"| {number} | `{break_type}` | {when} | {between} |")
    in_force = [
        f"| `{name}`{'' if value is True else f' = {value}'} | {description} |"
        for name, value, description in _switches(book.rules)
        if value not in (False, "unset")
    ]
    if in_force:
        lines += ["", "## Further rules", "", "| Switch | Rule |", "|---|---|", *in_force]
    lines += [
        "",
        "## Instruments",
        "",
        "Only a conveyance or a succession is a link. `*` stands for any words.",
        "",
    ]
    lines += ["| Class | Kind | Labels |", "|---|---|---|"]
    for row in book.file.kinds:
        succession = book.rules.succession and row.kind in SUCCESSIONS
        shown = InstrumentClass.SUCCESSION if succession else row.instrument_class
        labels = "; ".join(row.labels).replace("*", r"\*")
        lines.append(f"| {shown} | {row.kind} | {labels} |")
    return "\n".join(lines) + "\n"


def editable_rulebook(book: Rulebook) -> str:
    """One complete file, which needs no other."""
    file = book.file
    lines = [
        f"name = {_toml(file.name.removesuffix('-copy') + '-copy')}",
        f"title = {_toml(file.title)}",
        "",
    ]
    lines += [f"break_precedence = {_toml(file.break_precedence)}", ""]
    lines += ["# Words that may be added to a label without changing its kind."]
    lines += [f'filler_words = """\n{file.filler_words.strip()}\n"""', "", "[rules]"]
    for name, value, description in _switches(book.rules):
        lines += [
            "",
            *(f"# {line}" for line in textwrap.wrap(description, 96)),
            f"{name} = {_toml(value)}",
        ]
    lines += ["", "[abbreviations]"]
    lines += [
        f"{_toml(meaning)} = {_toml(listed)}" for meaning, listed in file.abbreviations.items()
    ]
    lines += ["", "# A * stands for any words. Where two rows fit a label, the earlier wins."]
    for row in file.kinds:
        lines += [
            "",
            "[[kinds]]",
            f'kind = "{row.kind}"',
            f'class = "{row.instrument_class}"',
            "labels = [",
        ]
        lines += [*(f"  {_toml(label)}," for label in row.labels), "]"]
    return "\n".join(lines) + "\n"


def _switches(rules: Rules) -> list[tuple[str, bool | str, str]]:
    hints = get_type_hints(Rules, include_extras=True)
    return [
        (name, getattr(rules, name), hints[name].__metadata__[0].description)
        for name in Rules.__struct_fields__
    ]


def _toml(value: object) -> str:
    # JSON's strings, booleans and arrays are also TOML's.
    return json.dumps(value, ensure_ascii=False)
