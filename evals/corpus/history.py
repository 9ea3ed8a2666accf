"""Compose a tract's history: a sound chain, one planted case, then the county's clutter."""

from datetime import date, timedelta
from fractions import Fraction
from itertools import combinations, pairwise
from random import Random

from evals.corpus import wording
from evals.corpus.cases import MIX, set_share
from evals.corpus.cast import Cast
from evals.corpus.facts import Instrument, Tract
from evals.corpus.nonlinks import KINDS, add_nonlink

DEEDS = (
    *("Warranty Deed", "Special Warranty Deed", "Deed Without Warranty", "Mineral Deed"),
    *("Quitclaim Deed", "Assignment of Interest", "Personal Representative's Deed"),
    "Sheriff's Deed",
)
LATE_RATE = 0.6  # of tracts
HIDDEN_DATE_RATE = 0.07  # of links
SOURCE_CLAUSE_RATE = 0.15  # of links


def invent_tracts(rng: Random) -> list[Tract]:
    """The whole mix, shuffled so that a file's number says nothing of its case."""
    tracts = [_invent(rng, case, nth) for case, (count, _) in MIX.items() for nth in range(count)]
    rng.shuffle(tracts)
    return tracts


def _invent(rng: Random, case: str, nth: int) -> Tract:
    cast = Cast(rng)
    tract = _sound_chain(rng, cast, case)
    at = rng.randint(1, len(tract.links) - 2)
    MIX[case][1](rng, cast, tract, at, nth)
    if not tract.breaks and rng.random() < 0.3:
        set_share(tract.links[at:], Fraction(rng.choice(("1/2", "1/3", "3/4", "5/16"))))
    if rng.random() < LATE_RATE:
        _record_one_late(rng, tract)
    _cite_sources(rng, tract)
    for kind in KINDS if case == "noise" else rng.sample(KINDS, rng.choice((0, 0, 1))):
        add_nonlink(rng, cast, tract, kind)
    for link in tract.links:
        if link.date_in_remarks or rng.random() < HIDDEN_DATE_RATE:
            link.date_in_remarks = True
            link.remarks.insert(0, wording.execution_remark(rng, link.executed))
    return tract


def _sound_chain(rng: Random, cast: Cast, case: str) -> Tract:
    # These two cases take a link away.
    length = rng.randint(4, 6) + (case in ("gap", "missing"))
    owners = [cast.owner() for _ in range(length + 1)]
    signed = date(1948, 1, 1) + timedelta(days=rng.randint(0, 44 * 365))
    links = []
    for grantor, grantee in pairwise(owners):
        recorded = signed + timedelta(days=rng.randint(5, 60))
        label = rng.choice(DEEDS)
        links.append(
            Instrument(label, "conveyance", grantor, grantee, signed, recorded, Fraction(1))
        )
        signed += timedelta(days=rng.randint(500, 1500))
    return Tract(case, owners[0], links)


def _record_one_late(rng: Random, tract: Tract) -> None:
    """Delay a deed past a later one, but only where the order of title stays beyond argument."""
    links = tract.links
    moves = list(combinations(range(len(links)), 2))
    for planted in tract.breaks:
        at = links.index(planted.at)
        if planted.break_type == "overlapping_conveyance":
            # Recording decides which of the two sales comes first.
            moves = [(late, past) for late, past in moves if late != at - 1]
        elif planted.break_type in ("grantor_gap", "missing_link"):
            # Only dates place a stranger's deed, so nothing is moved across it.
            moves = [(late, past) for late, past in moves if past < at or late > at]
    late, past = rng.choice(moves)
    delay = timedelta(days=rng.randint(10, 300))
    links[late].recorded = tract.free_recording_day(links[past].recorded + delay)


def _cite_sources(rng: Random, tract: Tract) -> None:
    """References that do resolve, so that citing one is no sign of a missing link."""
    for source, link in pairwise(tract.links):
        if source.grantee == link.grantor and rng.random() < SOURCE_CLAUSE_RATE:
            link.cites = source
            link.remarks.append(rng.choice(wording.SOURCE_OF_TITLE))
