"""Invented abstracts in fixed columns, with the verdict that each was built to have."""

from dataclasses import dataclass
from datetime import date, timedelta
from random import Random

from titlechain.workbench.benchmark.people import people, surname

_DEEDS = ("Warranty Deed", "Special Warranty Deed", "Mineral Deed", "Quitclaim Deed")
_DEFECTS = ("stranger", "missing", "early", "twice", "excess")
_WHOLE = "1/1 of the interest abstracted"


@dataclass
class _Entry:
    label: str
    grantor: str
    grantee: str
    executed: date
    recorded: date
    reference: str
    share: str = "--"
    remarks: str = "--"
    dated_in_remarks: bool = False


class _History:
    def __init__(self, chance: Random, days_apart: tuple[int, int], start: date) -> None:
        self.entries: list[_Entry] = []
        self._chance, self._days_apart, self._day = chance, days_apart, start

    def add(self, label: str, grantor: str, grantee: str, share: str = "--") -> _Entry:
        self._day += timedelta(self._chance.randint(*self._days_apart))
        book = 40 + len(self.entries) * 3 + self._chance.randrange(3)
        reference = f"Book {book}, Page {self._chance.randint(1, 600)}"
        recorded = self._day + timedelta(self._chance.randrange(self._days_apart[0]))
        self.entries.append(_Entry(label, grantor, grantee, self._day, recorded, reference, share))
        return self.entries[-1]

    def deed(self, grantor: str, grantee: str) -> _Entry:
        return self.add(self._chance.choice(_DEEDS), grantor, grantee, _WHOLE)

    def what_is_no_link(self, deed: _Entry) -> None:
        owner, bank = deed.grantee, f"{surname(self._chance)} State Bank"
        correction = self.add("Correction Deed", deed.grantor, owner, deed.share)
        correction.remarks = f"Corrects the description in the deed recorded at {deed.reference}."
        mortgage = self.add("Mortgage", owner, bank)
        self.add("Oil and Gas Lease", owner, f"{surname(self._chance)} Petroleum Corp.")
        release = self.add("Release of Mortgage", bank, owner)
        release.remarks = f"Releases the mortgage recorded at {mortgage.reference}."


def certificate(number: int) -> tuple[str, str]:
    """The text and the verdict. It has seven entries on average."""
    chance = Random(number)
    root, stranger, *takers = (
        f"{last}, {given}." if chance.random() < 0.25 else f"{given}. {last}"
        for given, last in people(chance, chance.randint(6, 8))
    )
    history = _History(chance, (30, 1200), date(chance.randint(1920, 1975), 1, 1))
    deeds = [history.deed(root, takers[0])]
    if chance.random() < 0.5:
        history.what_is_no_link(deeds[0])
    deeds += map(history.deed, takers, takers[1:])
    defect = chance.choice(_DEFECTS) if chance.random() < 0.45 else None
    before, last = deeds[-2:]
    if defect in ("stranger", "missing"):
        last.grantor = stranger
        last.remarks = "Grantor took title at Book 9, Page 14." if defect == "missing" else "--"
    elif defect == "early":
        last.executed = before.executed - timedelta(5)
    elif defect == "twice":
        last.grantor = before.grantor
    elif defect == "excess":
        before.share = "1/2 of the interest abstracted"
    elif chance.random() < 0.3 and "," not in last.grantor:
        renamed = f"{last.grantor.rpartition(' ')[0]} {surname(chance)}s"
        last.remarks = f"Grantor {renamed} was formerly known as {last.grantor}."
        last.grantor = renamed
    if chance.random() < 0.3:
        deeds[0].dated_in_remarks = True
        deeds[0].remarks = f"Signed on {deeds[0].executed:%B %d, %Y}, as its last line states."
    return _printed(root, history.entries, chance), "BROKEN" if defect else "CLEAN"


def long_certificate(entries: int) -> str:
    """One unbroken tract. Every sixth deed is followed by four instruments that are no links."""
    chance = Random(entries)
    history = _History(chance, (2, 8), date(1800, 1, 1))
    root = owner = "First Holder Oil Co."
    while len(history.entries) < entries:
        taker = f"{surname(chance)} {len(history.entries)} Land Co."
        deed, owner = history.deed(owner, taker), taker
        if len(history.entries) % 10 == 6:
            history.what_is_no_link(deed)
    return _printed(root, history.entries[:entries], chance)


def _printed(root: str, entries: list[_Entry], chance: Random) -> str:
    quarter = chance.choice(("NE", "NW", "SE", "SW"))
    section, township, range_ = chance.randint(1, 36), chance.randint(1, 20), chance.randint(1, 20)
    lines = [
        "ABSTRACT OF TITLE  --  continuation certificate",
        f"Tract                {quarter}/4 of Section {section}, Township {township} North, "
        f"Range {range_} West, Tern County",
        "Interest abstracted  the mineral interest, the whole (1/1)",
        f"Record begins with   {root}, holder of record",
        f"Certified through    {entries[-1].recorded + timedelta(90)}",
        f"Entries              {len(entries)}",
    ]
    for number, entry in enumerate(entries, 1):
        executed = "see remarks" if entry.dated_in_remarks else entry.executed
        lines += [
            f"\nENTRY E{number}",
            f"  Recording reference  {entry.reference:<35}Recorded   {entry.recorded}",
            f"  Instrument           {entry.label:<35}Executed   {executed}",
            f"  Grantor              {entry.grantor}",
            f"  Grantee              {entry.grantee}",
            f"  Interest conveyed    {entry.share}",
            f"  Land described       {quarter}/4 Sec {section}-{township}N-{range_}W",
            f"  Remarks              {entry.remarks}",
        ]
    return "\n".join(lines) + "\n"
