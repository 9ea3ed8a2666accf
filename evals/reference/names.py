"""Fold a printed name to the form in which two spellings of one party are equal."""

import re

SUFFIXES = {"jr", "sr", "ii", "iii", "iv", "v"}
SPELLINGS = {"incorporated": "inc", "company": "co", "corporation": "corp", "limited": "ltd"}
ENTITY_WORDS = {"llc", "llp", "lp", "inc", "co", "corp", "ltd", "trust", "na"}
SPACED_ENTITY = re.compile(r"\b(l l c|l l p|l p|n a)$")


def words(text: str) -> list[str]:
    """Lower-case words without punctuation."""
    return re.findall(r"[^\W_]+|&", re.sub("['’]", "", text.casefold()))


def fold(name: str) -> str:
    """A generational suffix is moved to the end and never dropped."""
    parts = [found for part in name.split(",") if (found := words(part))]
    if not parts:
        return ""
    # In "Doe, L. P." the last letters are initials, not a limited partnership.
    after_surname = len(parts) == 2 and len(parts[0]) == 1
    plain = " ".join(word for part in parts for word in part)
    if not (after_surname and len(parts[1]) == 2):
        plain = SPACED_ENTITY.sub(lambda found: found[0].replace(" ", ""), plain)
    spelled = [SPELLINGS.get(word, word) for word in plain.split()]
    if len(parts) == 1 or spelled[-1] in ENTITY_WORDS:
        return " ".join(spelled)
    suffix = []
    for part in parts:
        # "V" is an initial unless a comma sets it off after a full name.
        is_initial = part[-1] == "v" and (len(part) > 1 or after_surname)
        if part[-1] in SUFFIXES and not is_initial:
            suffix.append(part.pop())
    surname, *given = [part for part in parts if part] or [[]]
    return " ".join([*(word for part in given for word in part), *surname, *suffix])
