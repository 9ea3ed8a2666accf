"""What several sentences say of each death, put together."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from titlechain.record.instruments import Death, Taker
from titlechain.values.dates import When
from titlechain.values.names import Name


class Account(Struct):
    """One person's death as it is gathered from several sentences."""

    decedent: Name
    died: When | None = None
    takers: list[Taker] = []
    predeceased: bool = False
    relation: str | None = None  # to the first decedent
    rest_from: list[int] = []  # positions in `takers` of those who take the residue


def same_person(one: Name, other: Name) -> bool:
    ends = (one.words[0], one.words[-1], one.suffix) == (
        other.words[0],
        other.words[-1],
        other.suffix,
    )
    return one.key == other.key or (ends and 2 in (len(one.words), len(other.words)))


def deaths_of(accounts: list[Account]) -> list[Death]:
    """A child who died first is replaced by that child's own children."""
    main, *others = accounts
    takers = _with_residue(main)
    later: list[Death] = []
    for account in others:
        died, main_died = (a.died.earliest if a.died else None for a in (account, main))
        first = died < main_died if died and main_died else account.predeceased
        listed = next((t for t in takers if same_person(t.name, account.decedent)), None)
        if first:
            account.predeceased = True
            takers = [t for t in takers if t is not listed]
            names = {t.name.key for t in account.takers}
            line = [t for t in account.takers if t.relation != "spouse"]
            takers = [t for t in takers if t.name.key not in names]
            takers += [
                replace(t, through=account.decedent.key, relation="grandchild") for t in line
            ]
            later.append(Death(account.decedent, account.died))
        else:
            if listed is None and account.relation not in (None, "parent") and takers:
                takers.append(Taker(account.decedent, relation=account.relation))
            married = any(t.relation == "spouse" for t in account.takers)
            later.append(
                Death(account.decedent, account.died, tuple(_with_residue(account)), married)
            )
    return [Death(main.decedent, main.died, tuple(takers)), *later]


def _with_residue(account: Account) -> list[Taker]:
    takers = list(account.takers)
    rest = 1 - sum((t.share for t in takers if t.share and not t.estate), Fraction(0))
    if account.rest_from and 0 < rest < 1:
        for index in account.rest_from:
            takers[index] = replace(takers[index], share=rest / len(account.rest_from))
    return takers
