"""An answer that a model or a person wrote, labelled claim by claim."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from titlechain.answers.checking.claims import Asserted
from titlechain.answers.checking.derived import against_the_ledger
from titlechain.answers.checking.roles import swapped
from titlechain.answers.checking.statements import read_passage, read_statement
from titlechain.answers.checking.support import passages_for
from titlechain.answers.checking.verdicts import Text, check, is_within
from titlechain.answers.citing import Citations
from titlechain.answers.model import Claim, Evidence
from titlechain.answers.ranking import Search
from titlechain.answers.terms import flattened, terms_of
from titlechain.headings.wording import in_title_case

_BARE = 3  # terms in an answer such as "Ezra T. Wendt", which is no sentence
_WHO = re.compile(r"(?i)who ((?:reserved|retained|conveyed|sold|deeded|granted|bought) [^?]*)")
_QUOTED = re.compile(r'(?<!\w)"((?:[^" ]+ ){3,}[^" ]+)"')


class Labeller:
    """`citations` begins with the question's own passages. `derived` is what the ledger answers."""

    def __init__(
        self, question: str, citations: Citations, search: Search, derived: Sequence[Claim]
    ) -> None:
        self._question, self._search, self._derived = question, search, derived
        self._citations, self._offered = citations, dict(citations.by_label)

    def claims(self, asserted: Sequence[Asserted]) -> list[Claim]:
        whole = " ".join(one.text for one in asserted)
        return [self._claim(one, whole) for one in asserted]

    def _claim(self, asserted: Asserted, whole: str) -> Claim:
        text, cites = asserted
        if unknown := [label for label in cites if label not in self._offered]:
            why = f"it cites {unknown[0]}, and there is no such passage"
            return Claim(text=text, cites=(), label="ungrounded", why=why)
        lines = [line for line in self._derived if not cites or set(cites) & set(line.cites)]
        derived = against_the_ledger(text, lines, whole)
        if derived and derived.label == "grounded":
            return derived
        bare = text == whole and len(terms_of(text)) <= _BARE
        if cites:
            passages = [self._offered[label] for label in cites]
        elif bare and self._offered:
            # A name or a year is somewhere in any long source, so it must be near the question.
            passages = list(self._offered.values())
        else:
            passages = passages_for(text, self._search)
        # The ledger overrules a paraphrase, but not the source's own words.
        if derived and not any(is_within(text, one.quote) for one in passages):
            return derived
        verdict = check(text, [Text.of(one) for one in passages])
        if bare and not cites and verdict.label != "grounded" and " " in text:
            further = passages_for(text, self._search)
            if (other := check(text, [Text.of(one) for one in further])).label == "grounded":
                passages, verdict = further, other
        used = [passages[n] for n in verdict.used]
        if not cites and (verdict.label != "ungrounded" or verdict.cover >= 0.5):
            cites = self._citations.labels(used)
        claim = Claim(text=text, cites=cites, label=verdict.label, why=verdict.why)
        if claim.label != "grounded":
            return claim
        if bare and (wrong := self._in_the_wrong_role(text, used)):
            return replace(claim, label="ungrounded", why=wrong)
        if bare and lines and not any(set(terms_of(text)) <= set(terms_of(c.text)) for c in lines):
            return replace(claim, label="partly_grounded", why="the ledger answers otherwise")
        if quoted := _misquoted(text, used):
            return replace(claim, label="partly_grounded", why=f'no passage says "{quoted}"')
        return claim

    def _in_the_wrong_role(self, name: str, used: Sequence[Evidence]) -> str | None:
        """A name alone claims what the question asks: "Who reserved it?" "Ostrom"."""
        if not (asked := _WHO.match(self._question)):
            return None
        readings = (read_passage(one.reading, bool(one.headings)) for one in used)
        stated = [one for reading in readings for one in reading.statements]
        return swapped(read_statement(f"{name.rstrip('.')} {asked[1]}"), stated)


def _misquoted(claim: str, used: Sequence[Evidence]) -> str | None:
    if any(is_within(claim, one.reading) or is_within(claim, one.quote) for one in used):
        return None
    found: list[str] = _QUOTED.findall(flattened(claim))
    quoted = [words for words in found if not in_title_case(words)]  # a title is only a name
    return next((q for q in quoted if not any(is_within(q, one.quote) for one in used)), None)
