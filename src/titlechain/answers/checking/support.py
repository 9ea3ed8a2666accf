"""The passages that a claim with no citation is checked against."""

from collections.abc import Iterator

from titlechain.answers.checking.verdicts import is_within
from titlechain.answers.chunks import Hit
from titlechain.answers.model import Evidence
from titlechain.answers.ranking import Search, Wanted, best_quotations

_CANDIDATES = 12
_MOST_SENTENCES = 4


def passages_for(claim: str, search: Search) -> list[Evidence]:
    wanted = Wanted(claim, search)
    copied = [one for hit in wanted.hits for one in _copied_from(claim, hit)]
    return copied[:3] or [one.evidence for one in best_quotations(wanted, _CANDIDATES, whole=True)]


def _copied_from(claim: str, hit: Hit) -> Iterator[Evidence]:
    """The fewest whole sentences that hold the claim word for word."""
    if not is_within(claim, hit.chunk.text):
        return
    regions = hit.chunk.sentences()
    for more in range(_MOST_SENTENCES):
        for (start, _), (_, end) in zip(regions, regions[more:], strict=False):
            if is_within(claim, hit.chunk.text[start:end]):
                yield hit.quoted(start, end)
                return
    yield hit.quoted()
