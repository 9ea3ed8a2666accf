"""What a count is said to justify, so that one count is known under two labels."""

import re

from titlechain.audit.amounts import COUNT, Amount, amounts_in
from titlechain.audit.terms import (
    NO_TERMS,
    Terms,
    stem,
    terms_of,
)

BREAK_EVEN = stem("breakeven")
_PAYS_BACK = re.compile(
    r"(?i)\b(?:justif|recoup|recover|cover|offset|repay|pays? (?:back|for|off)|warrant"
    r"|amorti[sz])\w* (?:[\w'$€£.,-]+ ){0,4}?(?:costs?|capex|investment|outlay|expen\w+"
    r"|overheads?|spend\w*|capital|purchase|price|fee|itself|budget|subscription|build)\b"
    r"|\b(?:costs?|capex|investment|outlay|overheads?|expen\w+|spend|purchase) (?:is|are|will be"
    r"|would be) (?:\w+ )?(?:justified|recouped|recovered|covered|repaid)|\bjustif(?:y|ies|ied)\b"
    r"|\b(?:cash[ -]flow|ebitda)[ -]positive|\bprofitab(?:le|ility)\b|\bviab(?:le|ility)\b"
    r"|\b(?:pays?|paid) back\b"
)
_NEEDED_TO = re.compile(
    r"(?i)\b(?:need|requir|must|takes?|necessary)\w*\b.*?\bto ((?:[\w'-]+ ?){2,6})"
)


def says_it_pays(text: str) -> bool:
    """Breaking even, justifying an outlay and covering costs are one purpose."""
    return bool({BREAK_EVEN, stem("payback")} & terms_of(text)) or bool(_PAYS_BACK.search(text))


def purpose_of(sentence: str, clause: str, amount: Amount) -> Terms:
    alone = sum(other.unit == amount.unit for other in amounts_in(sentence)) == 1
    if says_it_pays(sentence if alone else clause):
        return frozenset({BREAK_EVEN})
    needed = _NEEDED_TO.search(clause) if amount.unit == COUNT else None
    return terms_of(needed[1]) if needed and amount.text not in needed[1] else NO_TERMS
