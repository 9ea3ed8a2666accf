"""Pieces of land put back together where they end with the same ownership."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from titlechain.chain.results import Tract
from titlechain.values.land import Piece, join_pieces


def merge_alike(tracts: list[tuple[Piece, Tract]], caption: str | None) -> list[Tract]:
    groups: dict[object, list[tuple[Piece, Tract]]] = defaultdict(list)
    for piece, tract in tracts:
        owners = frozenset(
            (s.party, s.estate, s.share, s.claim, s.leased_by) for s in tract.outcome.stakes
        )
        paid = frozenset((p.party, p.kind, p.share) for p in tract.outcome.payments)
        groups[owners, paid].append((piece, tract))
    merged = [_merged(group) for group in groups.values()]
    if len(merged) == 1 and caption:
        merged[0].name = caption
    return merged


def _merged(group: list[tuple[Piece, Tract]]) -> Tract:
    first = group[0][1]
    if len(group) == 1:
        return first
    whole = join_pieces([piece for piece, _ in group])
    first.name, first.acres = whole.name, whole.acres
    walk = first.outcome.walk
    everywhere = Counter(
        move for _, tract in group for move in set(tract.outcome.walk.ledger.moves)
    )
    moves = [
        (move, None if everywhere[move] == len(group) else piece.name)
        for piece, tract in group
        for move in tract.outcome.walk.ledger.moves
    ]
    for _, tract in group[1:]:
        other = tract.outcome.walk
        walk.chain = _interleaved(walk.chain, other.chain)
        walk.breaks = list(dict.fromkeys((*walk.breaks, *other.breaks)))
        walk.holds += other.holds
        walk.findings += other.findings
        for name in ("entries", "names", "takers", "interests", "effects"):
            setattr(walk, name, getattr(other, name) | getattr(walk, name))
        first.holds += tract.holds
        first.findings += tract.findings
        listed = {item.entry for item in first.outcome.encumbrances}
        first.outcome.encumbrances += [
            item for item in tract.outcome.encumbrances if item.entry not in listed
        ]
        vesting = {(s.party, s.estate, s.claim): s.vested_by for s in tract.outcome.stakes}
        first.outcome.stakes = [
            replace(
                s,
                vested_by=tuple(
                    dict.fromkeys((*s.vested_by, *vesting[s.party, s.estate, s.claim]))
                ),
            )
            for s in first.outcome.stakes
        ]
    place = {entry: number for number, entry in enumerate(walk.chain)}
    first.moves = sorted(dict.fromkeys(moves), key=lambda item: place.get(item[0].entry or "", -1))
    walk.ledger.moves = [move for move, _ in first.moves]
    return first


def _interleaved(one: list[str], other: list[str]) -> list[str]:
    """Both chains in one list that keeps the order of each."""
    merged, waiting = list(one), []
    for entry in other:
        if entry not in merged:
            waiting.append(entry)
        elif waiting:
            place = merged.index(entry)
            merged[place:place], waiting = waiting, []
    return merged + waiting
