"""Sums of money are not in the ledger, but it knows which instrument to quote them from."""

import re

from titlechain.answers.ledger.burdens import LIENS, burdens
from titlechain.answers.ledger.instruments import transfers
from titlechain.answers.ledger.questions import Question
from titlechain.answers.ledger.quoting import Quoter
from titlechain.answers.ledger.tract import Tract, described
from titlechain.answers.model import Evidence

A_SUM = (
    r"^(?!.*(?:royalt|interest|mineral))(?:how much|what did).*\b(?:pa(?:y|id)|for$)"
    r"|^how much.*\b(?:mortgage|loan|lien|owe|borrow|len[dt]|judge?ment)"
    r"|\b(?:price|consideration|cost)"
)
_MONEY = re.compile(r"(?i)\$ ?\d|\bdollars\b")


def sums(question: Question, tract: Tract, quoter: Quoter) -> list[Evidence]:
    """Nothing unless the question means one instrument."""
    frame = re.sub(r"\bpa(?:y|id)\b", "buy", question.frame)
    topic = burdens if question.has(LIENS) else transfers
    lines = topic(question._replace(frame=frame), tract)
    if not lines or lines[0].text.startswith("There is no"):
        return []
    cited = ((tract.entries.get(line.entries[0]), line.text) for line in lines if line.entries)
    meant = {entry.entry for entry, text in cited if entry and described(entry) in text}
    if len(meant) != 1:
        return []
    return quoter.words_in(tract.entries[meant.pop()], tract.result, _MONEY)
