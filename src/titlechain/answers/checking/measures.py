"""What a number counts: a book is not a page, and a page is not a sum of money."""

import re
from collections.abc import Sequence

from titlechain.answers.checking.statements import Item, Statement, agree

_BEFORE = {
    word: measure
    for measure, listed in (
        ("a book", "book bk volume vol liber"),
        ("a page", "page pg folio"),
        ("an entry's number", "no entry item"),
    )
    for word in listed.split()
}
_AFTER = {"year": "a number of years", "acre": "an acreage", "dollar": "a sum of money"}


def miscounted(claim: Statement, stated: Sequence[Statement]) -> str | None:
    """Only where the passage says, each time it has the number, that it counts something else."""
    for at, item in enumerate(claim.items):
        if item.kind == "number" and (ours := _measure(claim, at)):
            theirs = {
                _measure(one, n)
                for one in stated
                for n, other in enumerate(one.items)
                if agree(item, other)
            }
            if theirs and not theirs & {ours, ""}:
                return f"the passage has {item.text} as {min(theirs)}, not as {ours}"
    return None


def _measure(statement: Statement, at: int) -> str:
    items = statement.items
    words = [word for item in items[max(at - 4, 0) : at] for word in _words(item)]
    if words and words[-1] in _BEFORE:
        named = [_BEFORE[word] for word in words[-2:] if word in _BEFORE]
        # A heading such as "Book/Page" names both, and "No." numbers whatever is before it.
        plain = len(named) == 1 and (words[-1] != "no" or len(words) == 1)
        return named[0] if plain else ""
    if re.search(rf"\$ ?{re.escape(items[at].text.lstrip('$'))}(?![,.]?\d)", statement.text):
        return _AFTER["dollar"]
    following = [word for item in items[at + 1 : at + 2] for word in _words(item)]
    return _AFTER.get(following[0].removesuffix("s"), "") if following else ""


def _words(item: Item) -> list[str]:
    return re.findall(r"[^\s.:]+", item.text.lower())
