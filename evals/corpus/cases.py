"""Plant one defect or one reading trap in a sound chain, and write down what was planted.

Each planter changes the chain at `links[at]`, which has a link before it and one after it.
`nth` counts tracts of the same case, so that variants are dealt evenly rather than by luck.
"""

from collections.abc import Callable
from datetime import timedelta
from fractions import Fraction
from random import Random

from evals.corpus import wording
from evals.corpus.cast import MEN, Cast
from evals.corpus.facts import Break, Instrument, Tract

Planter = Callable[[Random, Cast, Tract, int, int], None]


def _nothing(rng: Random, cast: Cast, tract: Tract, at: int, nth: int) -> None:
    """The chain stays sound."""


def _recital(rng: Random, cast: Cast, tract: Tract, at: int, nth: int) -> None:
    reason = list(wording.IDENTITY)[nth % len(wording.IDENTITY)]
    old, new = cast.two_names(reason)
    tract.links[at - 1].grantee, tract.links[at].grantor = old, new
    tract.links[at].remarks.append(wording.identity_recital(rng, reason, old, new))
    tract.aliases.append((old, new))


def _forms(rng: Random, cast: Cast, tract: Tract, at: int, nth: int) -> None:
    tract.links[at - 1].grantee, tract.links[at].grantor = cast.two_forms(nth % 2 == 1)


def _gap(rng: Random, cast: Cast, tract: Tract, at: int, nth: int) -> None:
    tract.withheld.append(tract.links.pop(at))
    tract.breaks.append(Break("grantor_gap", tract.links[at - 1], tract.links[at]))


def _junior(rng: Random, cast: Cast, tract: Tract, at: int, nth: int) -> None:
    father = cast.person(MEN)
    tract.links[at - 1].grantee, tract.links[at].grantor = father, f"{father}, Jr."
    tract.breaks.append(Break("grantor_gap", tract.links[at - 1], tract.links[at]))


def _missing(rng: Random, cast: Cast, tract: Tract, at: int, nth: int) -> None:
    lost = tract.links.pop(at)
    tract.withheld.append(lost)
    tract.links[at].cites = lost
    tract.links[at].remarks.append(rng.choice(wording.SOURCE_OF_TITLE))
    tract.breaks.append(Break("missing_link", tract.links[at - 1], tract.links[at]))


def _overlap(rng: Random, cast: Cast, tract: Tract, at: int, nth: int) -> None:
    first, second = tract.links[at], tract.links[at + 1]
    sales = (("1", "1"), ("3/4", "1/2"), ("2/3", "2/3"), ("1/2", "5/8"), ("1", "1/4"))
    earlier, later = sales[nth % len(sales)]
    second.grantor, first.share = first.grantor, Fraction(earlier)
    set_share(tract.links[at + 1 :], Fraction(later))
    tract.breaks.append(Break("overlapping_conveyance", first, second))


def _fraction(rng: Random, cast: Cast, tract: Tract, at: int, nth: int) -> None:
    shares = (("1/2", "3/4"), ("1/4", "1/3"), ("3/8", "1/2"), ("2/3", "1"))
    held, sold = shares[nth % len(shares)]
    tract.links[at - 1].share = Fraction(held)
    set_share(tract.links[at:], Fraction(sold))
    tract.breaks.append(Break("fraction_mismatch", tract.links[at - 1], tract.links[at]))


def _sequence(rng: Random, cast: Cast, tract: Tract, at: int, nth: int) -> None:
    vesting, early = tract.links[at - 1], tract.links[at]
    early.executed = vesting.executed - timedelta(days=rng.randint(20, 300))
    # Half of these breaks show only to a reader of the remarks.
    early.date_in_remarks = nth % 2 == 0
    tract.breaks.append(Break("out_of_sequence", vesting, early))


def set_share(links: list[Instrument], share: Fraction) -> None:
    for link in links:
        link.share = share


# Case name: how many tracts, and what is planted in each.
MIX: dict[str, tuple[int, Planter]] = {
    "plain": (14, _nothing),
    "recital": (10, _recital),
    "forms": (4, _forms),
    "noise": (4, _nothing),
    "gap": (6, _gap),
    "junior": (3, _junior),
    "missing": (6, _missing),
    "overlap": (5, _overlap),
    "fraction": (4, _fraction),
    "sequence": (4, _sequence),
}
