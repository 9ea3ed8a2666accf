"""The gate for a model's triples: each part must be words of the section."""

import re
from collections.abc import Mapping

from titlechain.clauses.model import Clause, Qualifier, QualifierKind
from titlechain.evidence.passage import Passage
from titlechain.grammar.sentences import Region

_MOST_PLACES, _WIDEST_GAP, _MOST_QUALIFIERS = 50, 600, 40


def located(proposal: object, section: Passage) -> Clause | None:
    """Where a part is printed more than once, the parts that stand closest together are taken."""
    if not isinstance(proposal, Mapping):
        return None
    listed = proposal.get("qualifiers") or []
    if not isinstance(listed, list) or len(listed) > _MOST_QUALIFIERS:
        return None
    qualifiers = [one if isinstance(one, Mapping) else {"text": one} for one in listed]
    said = [proposal.get("subject"), proposal.get("target"), *(q.get("text") for q in qualifiers)]
    places = [_places(text, section.text) for text in said]
    if not proposal.get("target"):
        places[1] = [(0, 0)]
    predicates = _predicates(proposal.get("predicate"), section.text)
    if not predicates or not all(places):
        return None

    def nearest(predicate: tuple[Region, ...]) -> list[Region]:
        return [min(found, key=lambda place: _gap(place, predicate)) for found in places]

    predicate = min(predicates, key=lambda one: sum(_gap(place, one) for place in nearest(one)))
    subject, target, *regions = nearest(predicate)
    return Clause(
        words=section,
        subject=subject,
        predicate=predicate,
        target=target,
        qualifiers=tuple(map(Qualifier, map(_kind, qualifiers), regions)),
    )


def _kind(qualifier: Mapping[str, object]) -> QualifierKind:
    named = str(qualifier.get("kind"))
    return QualifierKind(named) if named in set(QualifierKind) else QualifierKind.CIRCUMSTANCE


def _gap(place: Region, predicate: tuple[Region, ...]) -> int:
    return max(predicate[0][0] - place[1], place[0] - predicate[-1][1], 0) if place[1] else 0


def _words(said: object) -> list[str]:
    return Passage.decided(said).text.strip(" .,;").split() if isinstance(said, str) else []


def _form(words: list[str]) -> re.Pattern[str]:
    return re.compile(r"(?<!\w)" + r"\s+".join(map(re.escape, words)) + r"(?!\w)", re.IGNORECASE)


def _places(said: object, text: str) -> list[Region]:
    found = _form(words).finditer(text) if (words := _words(said)) else ()
    return [match.span() for match in found][:_MOST_PLACES]


def _predicates(said: object, text: str) -> list[tuple[Region, ...]]:
    """ "Shall keep" is two regions of "shall pay the rent and keep the fences"."""
    first, *rest = _words(said) or [""]
    found: list[tuple[Region, ...]] = [(place,) for place in _places(said, text)]
    for place in _places(first, text):
        regions = [place]
        for word in rest:
            end = regions[-1][1]
            match = _form([word]).search(text, end, end + _WIDEST_GAP)
            if not match or re.search(r"\. [A-Z]", text[end : match.end()]):
                break
            joins = not text[end : match.start()].strip()
            regions.append((regions.pop()[0] if joins else match.start(), match.end()))
        else:
            found.append(tuple(regions))
    return found
