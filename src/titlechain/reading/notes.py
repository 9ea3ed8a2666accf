"""Where the readers of one entry put what they could not read, and what they noticed."""

from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.passage import Passage


class EntryNotes:
    def __init__(self, entry: str, holds: list[Hold], findings: list[Finding]) -> None:
        self._entry, self._holds, self._findings = entry, holds, findings

    def hold(self, code: str, why: str, next_step: str, words: Passage) -> None:
        place = f" ({words.place})" if words.spans else ""
        hold = Hold(code, self._entry, f"{why}{place}.", next_step, words.spans)
        if hold not in self._holds[-4:]:
            self._holds.append(hold)

    def find(self, code: str, why: str) -> None:
        self._findings.append(Finding(code, (self._entry,), why))
