"""Invariants of the engine, on generated histories of one tract."""

import csv
import io
import json
from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from itertools import product

from hypothesis import HealthCheck, assume, given, settings
from hypothesis import strategies as st

from titlechain import examine_text, to_json

SEEDED = settings(
    max_examples=80,
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
HEADER = "Tract,NE/4 Sec 9-4N-2W\n\nNo.,Instrument,Book,Page,Dated,Filed,Grantor,Grantee,Remarks\n"
NAMES = [
    f"{given_name} {surname}"
    for surname, given_name in product(
        ["Moss", "Cole", "Dunn", "Ives", "Park", "Hart", "Webb", "Frye"],
        ["Ada", "Ben", "Cyrus", "Dora", "Eli", "Gus", "Nell"],
    )
]
PARTS = st.sampled_from([Fraction(1, 2), Fraction(1, 3), Fraction(1, 4), Fraction(2, 5)])
SOUND = ["deed", "mineral_deed", "reservation", "royalty", "death", "lease", "assignment"]
DEFECTS = ["gap", "double_sale"]


@dataclass
class History:
    """A runsheet, with an independent account of who should own what at the end of it.

    Every grantee is new to the record, so exactly one row vests each party.
    """

    rows: list[list] = field(default_factory=list)
    names: list[str] = field(default_factory=NAMES.copy, repr=False)
    surface: Counter = field(default_factory=Counter)
    minerals: Counter = field(default_factory=Counter)
    vested_by: dict[str, int] = field(default_factory=dict)
    relied_on: set[int] = field(default_factory=set)
    leased: set[str] = field(default_factory=set)
    lessees: list[str] = field(default_factory=list)
    sold_out: list[str] = field(default_factory=list)
    broken: bool = False

    def record(self, label, grantor, grantee, remarks=""):
        n = len(self.rows) + 1
        dates = [f"3/14/{1910 + 3 * n}", f"3/20/{1910 + 3 * n}"]
        self.rows.append([n, label, n, 10 * n, *dates, grantor, grantee, remarks])

    def convey(self, label, grantor, grantees, remarks, surface, minerals):
        """Move the given parts of the grantor's surface and minerals, in equal shares."""
        self.record(label, grantor, " and ".join(grantees), remarks)
        if label in ("WD", "MD"):
            # Not the patent: without it, its grantee is assumed to be the root.
            self.relied_on |= {self.vested_by[grantor]} - {1}
        self.vested_by |= dict.fromkeys(grantees, len(self.rows))
        self.leased |= set(grantees) if grantor in self.leased else set()
        for estate, part in ((self.surface, surface), (self.minerals, minerals)):
            moved = Fraction(estate[grantor] * part)
            estate[grantor] -= moved
            estate.update({grantee: moved / len(grantees) for grantee in grantees})

    def add(self, event, owner, part):
        new = self.names.pop()
        if event == "deed":
            self.convey("WD", owner, [new], "All of grantor's interest.", 1, 1)
            self.sold_out.append(owner)
        elif event == "mineral_deed":
            self.convey("MD", owner, [new], f"{part} of grantor's mineral interest.", 0, part)
        elif event == "reservation" and self.surface[owner]:
            remarks = f"All of grantor's interest, reserving {part} of grantor's minerals."
            self.convey("WD", owner, [new], remarks, 1, 1 - part)
        elif event == "death":
            self.convey("Decree of Distribution", owner, [new, self.names.pop()], "", 1, 1)
        elif event == "royalty":
            self.record("Royalty Deed", owner, new, f"{part / 5} of grantor's royalty.")
        elif event == "lease" and owner not in self.leased:
            self.leased.add(owner)
            self.lessees.append(f"{new} Oil Co.")
            self.record("OGL", owner, self.lessees[-1], f"{part / 2} royalty.")
        elif event == "assignment" and self.lessees:
            remarks = "All interest, reserving a 2% of 8/8ths overriding royalty."
            self.record("Assignment of OGL", self.lessees.pop(), f"{new} Oil Co.", remarks)
            self.lessees.append(f"{new} Oil Co.")
        elif event == "gap":
            self.record("MD", self.names.pop(), new, f"An undivided {part} mineral interest.")
            self.broken = True
        elif event == "double_sale" and self.sold_out:
            self.record("WD", self.sold_out.pop(), new, "All of grantor's interest.")
            self.broken = True


@st.composite
def histories(draw, events):
    history = History()
    patentee = history.names.pop()
    history.record("Patent", "United States of America", patentee)
    history.surface[patentee] = history.minerals[patentee] = Fraction(1)
    history.vested_by[patentee] = 1
    for event in draw(st.lists(st.sampled_from(events), min_size=5, max_size=16)):
        history.add(event, draw(st.sampled_from(list(+history.minerals))), draw(PARTS))
    return history


def examine(rows):
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    (result,) = examine_text(HEADER + text.getvalue())
    return result


def held(result, estate):
    shares = Counter()
    for owner in result.owners:
        if owner.estate in ("fee", estate):
            shares[owner.party] += owner.interest
    return shares


@SEEDED
@given(histories(SOUND + DEFECTS))
def test_surface_minerals_and_revenue_each_sum_to_one(history):
    result = examine(history.rows)
    assert held(result, "surface").total() == 1
    assert held(result, "minerals").total() == 1
    assert sum(row.interest for row in result.revenue) == (1 if history.leased else 0)
    assert all(row.interest > 0 for row in (*result.owners, *result.claims, *result.revenue))


@SEEDED
@given(histories(SOUND + DEFECTS))
def test_owners_and_verdict_match_the_history(history):
    result = examine(history.rows)
    assert result.verdict == ("BROKEN" if history.broken else "CLEAN")
    assert held(result, "surface") == +history.surface
    assert held(result, "minerals") == +history.minerals


def conclusions(result):
    """The result without its pointers into the source, and with its tables in a fixed order."""
    fields = json.loads(
        to_json(result), object_hook=lambda row: {k: v for k, v in row.items() if k != "evidence"}
    )
    unordered = ("entries", "findings")
    return fields | {name: sorted(fields[name], key=json.dumps) for name in unordered}


@SEEDED
@given(histories(SOUND + DEFECTS), st.data())
def test_reordering_dated_numbered_rows_changes_nothing(history, data):
    shuffled = data.draw(st.permutations(history.rows))
    assert conclusions(examine(shuffled)) == conclusions(examine(history.rows))


@SEEDED
@given(histories(SOUND), st.data())
def test_deleting_a_row_that_a_later_deed_depends_on_is_never_clean(history, data):
    assume(history.relied_on)
    deleted = data.draw(st.sampled_from(sorted(history.relied_on)))
    kept = [row for row in history.rows if row[0] != deleted]
    # Renumbered, so that the skipped number cannot give the deletion away.
    assert examine([[n, *row[1:]] for n, row in enumerate(kept, 1)]).verdict != "CLEAN"
