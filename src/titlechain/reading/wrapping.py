"""Whether a party field's second line carries on a name or starts another."""

import re

from titlechain.values.names import LEGAL_FORMS, is_given_name, parse_name
from titlechain.values.patterns import pattern

_OPEN_ENDED = pattern(
    r"(?:[,;&/-]|\b(?:and|of|as|the|et|ux|by|for|to|wife|husband|his|her|[fna]/k/a|formerly"
    r"|known|named))\.?$"
)


def party_separator(first: str, second: str) -> str:
    """ "; " between two complete names, and a space inside one."""
    if _OPEN_ENDED.search(first) or not second[:1].isupper() or len(second.split()) < 2:
        return " "
    if re.search(r" (?:and|&) \S+(?: [A-Z]\.)*$", first) and re.match(r"\S+, [a-z]", second):
        return " "  # "Will Hart and John" above "Hart, as joint tenants"
    before, after = parse_name(first.rsplit(";", 1)[-1]), parse_name(second)
    if not before.words or not after.words:
        return " "
    if before.organisation:
        return (
            "; " if before.words[-1] in LEGAL_FORMS and after.words[0] not in LEGAL_FORMS else " "
        )
    complete = len(before.words) > 1 and (len(before.words[-1]) > 1)
    if after.organisation:
        return (
            "; "
            if complete
            and is_given_name(before.words[0])
            and len(after.words) > 2
            and "family" not in after.words
            else " "
        )
    described = re.match(
        r"(?i)(?:as|and|his|her|et|an?|of|\w*/\w*|trustee|execut\w+|successor|independent"
        r"|personal|formerly|now)\b",
        second,
    )
    return "; " if complete and not described else " "
