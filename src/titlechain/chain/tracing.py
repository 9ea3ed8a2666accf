"""The moves that led to one owner's share."""

from titlechain.record.examination import Examination, Movement
from titlechain.record.kinds import Estate
from titlechain.values.names import are_variants, fold, parse_name

_WITHIN = {Estate.FEE: {Estate.SURFACE, Estate.MINERALS}}


def matching_parties(examination: Examination, wanted: str) -> list[str]:
    """Parties with that name; failing any, those whose names contain its words."""
    rows = [row.party for row in (*examination.owners, *examination.claims)] + [
        row.party for row in examination.revenue
    ]
    parties = list(dict.fromkeys((*rows, *(move.grantee for move in examination.movements))))
    name = parse_name(wanted)
    joined = {
        parse_name(other).key
        for join in examination.joins
        if name.key in (parse_name(n).key for n in join.names)
        for other in join.names
    }
    exact = [party for party in parties if parse_name(party).key in {name.key, *joined}]
    words = set(fold(wanted).split())
    return exact or [
        p
        for p in parties
        if words and (words <= set(fold(p).split()) or are_variants(name, parse_name(p)))
    ]


def trace(examination: Examination, party: str) -> list[Movement]:
    """Oldest first: the party's own moves, and those that fed or lessened what reached them."""
    needed: dict[str, set[Estate]] = {}
    entries: set[str | None] = set()
    steps = []
    for move in reversed(examination.movements):
        estates = _WITHIN.get(move.estate, {move.estate})
        feeds = estates if move.grantee == party else estates & needed.get(move.grantee, set())
        lessens = move.entry not in entries and estates & needed.get(move.grantor or "", set())
        if feeds or lessens or move.grantor == party:
            steps.append(move)
        if feeds and move.grantor:
            entries.add(move.entry)
            carved = {Estate.MINERALS} if move.estate is Estate.ROYALTY else set()
            needed.setdefault(move.grantor, set()).update(feeds | carved)
    return steps[::-1]
