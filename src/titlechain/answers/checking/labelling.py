"""An answer that a model or a person wrote, labelled claim by claim."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from titlechain.answers.checking.claims import Asserted
from titlechain.answers.checking.support import passages_for
from titlechain.answers.checking.verdicts import Text, check, is_within
from titlechain.answers.citing import Citations
from titlechain.answers.model import Claim, Evidence
from titlechain.answers.ranking import Search
from titlechain.answers.terms import flattened, terms_of

_BARE = 3  # terms in an answer such as "Ezra T. Wendt", which is no sentence
_QUOTED = re.compile(r'(?<!\w)"((?:[^" ]+ ){3,}[^" ]+)"')


class Labeller:
    """`citations` begins with the question's own passages. `derived` is what the ledger answers."""

    def __init__(self, citations: Citations, search: Search, derived: Sequence[Claim]) -> None:
        self._citations, self._search, self._derived = citations, search, derived
        self._offered = dict(citations.by_label)

    def claim(self, asserted: Asserted, alone: bool) -> Claim:
        text, cites = asserted
        if unknown := [label for label in cites if label not in self._offered]:
            why = f"it cites {unknown[0]}, and there is no such passage"
            return Claim(text=text, cites=(), label="ungrounded", why=why)
        if cites:
            passages = [self._offered[label] for label in cites]
        elif alone and len(terms_of(text)) <= _BARE and self._offered:
            # A name or a year is somewhere in any long source, so it must be near the question.
            passages = list(self._offered.values())
        else:
            passages = passages_for(text, self._search)
        verdict = check(text, [Text.of(one) for one in passages])
        used = [passages[n] for n in verdict.used]
        if not cites and (verdict.label != "ungrounded" or verdict.cover >= 0.5):
            cites = self._citations.labels(used)
        claim = Claim(text=text, cites=cites, label=verdict.label, why=verdict.why)
        if claim.label != "grounded":
            return self._from_the_ledger(asserted) or claim
        if quoted := _misquoted(text, used):
            return replace(claim, label="partly_grounded", why=f'no passage says "{quoted}"')
        return claim

    def _from_the_ledger(self, asserted: Asserted) -> Claim | None:
        """No one instrument states a present share, so it is compared with the ledger's words."""
        for line in self._derived:
            if asserted.cites and not set(asserted.cites) & set(line.cites):
                continue
            if check(asserted.text, [Text(line.text, line.text, True)]).label == "grounded":
                claim = replace(line, text=asserted.text)
                if line.caution and not is_within(line.caution, asserted.text):
                    why = f'the ledger adds "{line.caution}"'
                    return replace(claim, label="partly_grounded", why=why)
                return claim
        return None


def _misquoted(claim: str, used: Sequence[Evidence]) -> str | None:
    if any(is_within(claim, one.reading) or is_within(claim, one.quote) for one in used):
        return None
    quoted: list[str] = _QUOTED.findall(flattened(claim))
    return next((q for q in quoted if not any(is_within(q, one.quote) for one in used)), None)
