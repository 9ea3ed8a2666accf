"""Where the readers of one entry put what they could not read, and what they noticed."""

from titlechain.evidence.notices import Finding, Hold
from titlechain.evidence.passage import Passage, file_name


class EntryNotes:
    def __init__(
        self, entry: str, holds: list[Hold], findings: list[Finding], names_files: bool = False
    ) -> None:
        self._entry, self._holds, self._findings = entry, holds, findings
        self._names_files = names_files

    def hold(self, code: str, why: str, next_step: str, words: Passage) -> None:
        place = words.place
        if self._names_files and words.spans:
            place = f"{file_name(words.spans[0].file)}, page {words.spans[0].page}, {place}"
        why = f"{why} ({place})." if words.spans else f"{why}."
        hold = Hold(code, self._entry, why, next_step, words.spans)
        if hold not in self._holds[-4:]:
            self._holds.append(hold)

    def find(self, code: str, why: str) -> None:
        self._findings.append(Finding(code, (self._entry,), why))
