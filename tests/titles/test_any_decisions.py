"""Whatever is decided, in whatever order."""

import random
from importlib.resources import files

import pytest
from msgspec.structs import replace

from titlechain import TitlechainError
from titlechain.record import decisions as kinds
from titlechain.reports.formats import render
from titlechain.workbench.titles.deciding import Where, decide
from titlechain.workbench.titles.title import Title

VALUES = (
    "1/3",
    "all",
    "",
    "1901-02-03",
    "Book 9, Page 9",
    "N/2 SW/4 14-7N-3W",
    "Zed Quill",
    "3 years",
)
LABELS = ("Mortgage", "Quitclaim Deed", "Will", "Release of Mortgage", "Correction Deed", "Lease")


def any_choice(chance, standing):
    result = standing.tracts()[0].examination
    names = [name.printed for name in standing.records[1].as_decided.names().values()]
    entry, pair = chance.choice(result.entries).entry, tuple(chance.sample(names, 2))
    requirement = f"R{chance.randint(1, 4)}"
    fields = {"label": chance.choice(LABELS), "grantor": pair[0], "grantee": pair[1]}
    return chance.choice(
        [
            kinds.SameParty(pair),
            kinds.KeepApart(pair),
            kinds.Correct(entry, chance.choice([*kinds.ENTRY_FIELDS]), chance.choice(VALUES)),
            kinds.Correct("header", chance.choice(kinds.HEADER_FIELDS), chance.choice(VALUES)),
            kinds.Reclassify(entry, chance.choice(LABELS)),
            kinds.Exclude(entry),
            kinds.AddEntry(fields=fields),
            kinds.Heirs(pair[0], ((pair[1], "1/3"), ("Zed Quill", "2/3"))),
            kinds.Waive(requirement, pair[:1]),
            kinds.Waive(requirement, claim_stands=True),
            kinds.Met(requirement),
        ]
    )


def check_any_decisions(path, seed, count):
    chance, title = random.Random(seed), Title(path)
    printed = [replace(one, head_hash=None) for _, one in title.now().tracts()]
    for _ in range(count):
        try:
            decide(title, any_choice(chance, title.now()), "Examiner", "Why", Where(part=0))
        except TitlechainError:
            continue
        for _, result in title.now().tracts():
            assert (result.verdict == "CLEAN") == (not result.breaks and not result.holds)
            for estate in ("fee", "surface", "minerals"):
                assert sum(o.interest for o in result.owners if o.estate == estate) <= 1
    assert title.now().tracts() == Title(path).now().tracts()
    assert render(".html", [one for _, one in title.now().tracts()])
    in_force = title.now().dossier.in_force
    for decision in reversed(in_force):
        decide(title, kinds.Withdraw(decision.id), "Examiner", "Why", Where())
    assert [replace(one, head_hash=None) for _, one in title.now().tracts()] == printed
    return len(in_force)


@pytest.mark.parametrize("seed", range(3))
def test_shares_never_exceed_the_whole_and_withdrawing_all_gives_the_record_back(job, seed):
    example = files("titlechain").joinpath("examples", "cedar-draw.csv")
    job.add_file("cedar.csv", example.read_text(encoding="utf-8"))
    assert check_any_decisions(job.path, seed, 25) > 5
