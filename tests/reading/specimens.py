"""One invented chain, and the means to print it in many layouts.

Alma Rourke sells the whole to Basil Tennant, who mortgages it and sells 3/4 to Cora Ibáñez. She
sells 1/4 of the whole to Dexter Voss. That leaves Ibáñez 1/2, Tennant 1/4 and Voss 1/4.
"""

import csv
import io
from datetime import date
from typing import NamedTuple

from titlechain import examine_text


class Row(NamedTuple):
    number: str
    label: str
    grantor: str
    grantee: str
    share: str
    dated: str
    filed: str
    reference: str
    remarks: str = ""


HEADINGS = Row(
    "No.", "Instrument", "Grantor", "Grantee", "Interest", "Dated", "Filed", "Book/Page", "Remarks"
)
ROWS = (
    Row(
        "1",
        "Warranty Deed",
        "Alma Rourke",
        "Basil Tennant",
        "1/1",
        "1951-03-14",
        "1951-03-20",
        "Book 41, Page 207",
    ),
    Row(
        "2",
        "Mortgage",
        "Basil Tennant",
        "Drovers State Bank",
        "",
        "1956-07-23",
        "1956-07-25",
        "Book 48, Page 19",
    ),
    Row(
        "3",
        "Warranty Deed",
        "Basil Tennant",
        "Cora Ibáñez",
        "3/4",
        "1963-10-17",
        "1963-11-04",
        "Book 57, Page 333",
    ),
    Row(
        "4",
        "Quitclaim Deed",
        "Cora Ibáñez",
        "Dexter Voss",
        "1/4",
        "1978-01-26",
        "1978-02-13",
        "Book 82, Page 64",
    ),
)
OWNERS = {"Cora Ibáñez": "1/2", "Basil Tennant": "1/4", "Dexter Voss": "1/4"}
TRACT = "SE/4 of Section 9, Township 3 South, Range 6 East"


def changed(number, rows=ROWS, **fields):
    return [row._replace(**fields) if row.number == str(number) else row for row in rows]


def delimited(rows=ROWS, headings=HEADINGS, delimiter=",", above=()):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter, lineterminator="\n").writerows([*above, headings, *rows])
    return text.getvalue()


def certificate(rows=ROWS, count=None):
    header = (
        "ABSTRACT OF TITLE\n"
        f"Tract                {TRACT}\n"
        "Record begins with   Alma Rourke\n"
        f"Entries              {count or len(rows)}\n"
    )
    return header + "".join(
        f"\nENTRY E{row.number}\n"
        f"  Recording reference  {row.reference:<30} Recorded   {row.filed}\n"
        f"  Instrument           {row.label:<30} Executed   {row.dated}\n"
        f"  Grantor              {row.grantor}\n"
        f"  Grantee              {row.grantee}\n"
        f"  Interest conveyed    {row.share or '--'}\n"
        f"  Remarks              {row.remarks or '--'}\n"
        for row in rows
    )


def labelled(rows=ROWS):
    return "\n".join(
        f"Entry {row.number}\n"
        + "".join(f"{h}: {v}\n" for h, v in zip(HEADINGS[1:], row[1:], strict=True) if v)
        for row in rows
    )


def side_by_side(rows=ROWS):
    return "\n".join(
        f"Item {row.number}\n"
        f"From: {row.grantor:<28}To: {row.grantee}\n"
        f"Type: {row.label:<28}Reference: {row.reference}\n"
        f"Signed: {us(row.dated):<26}Filed: {us(row.filed)}\n"
        + (f"Share: {row.share}\n" if row.share else "")
        for row in rows
    )


def classic_caption(rows=ROWS):
    return "\n".join(
        f"No. {row.number}\n"
        f"{row.grantor:<30}{row.label}\n"
        f"{'      to':<30}Dated {spelled(row.dated)}\n"
        f"{row.grantee:<30}Filed {spelled(row.filed)}\n"
        f"{'':<30}{row.reference}\n"
        + (f"Conveys an undivided {row.share} interest.\n" if row.share else "")
        for row in rows
    )


def fixed_width(rows=ROWS):
    widths = (5, 17, 17, 21, 10, 12, 12, 20, 0)
    return "".join(
        "".join(map(str.ljust, row, widths)).rstrip() + "\n" for row in (HEADINGS, *rows)
    )


def pipe_table(rows=ROWS):
    return "".join(f"| {' | '.join(row)} |\n" for row in (HEADINGS, ["---"] * 9, *rows))


def prose(template, rows=ROWS):
    return "\n\n".join(
        template.format(
            **row._asdict(),
            signed=spelled(row.dated),
            recorded=spelled(row.filed),
            verb="conveyed" if row.share else "mortgaged",
            what=f"an undivided {row.share} interest" if row.share else "the land",
        )
        for row in rows
    )


def spelled(iso):
    day = date.fromisoformat(iso)
    return f"{day:%B} {day.day}, {day.year}"


def us(iso):
    return f"{date.fromisoformat(iso):%m/%d/%Y}"


def read(text, **options):
    (examination,) = examine_text(text, **options)
    return examination


def owners(examination):
    return {
        owner.party: f"{owner.interest.numerator}/{owner.interest.denominator}"
        for owner in examination.owners
    }


def codes(notices):
    return [notice.code for notice in notices]


def assert_is_the_chain(examination):
    by_date = sorted(examination.entries, key=lambda entry: str(entry.executed_on))
    assert [
        (entry.kind, entry.grantor, entry.grantee, str(entry.executed_on), str(entry.recorded_on))
        for entry in by_date
    ] == [
        (kind, row.grantor, row.grantee, row.dated, row.filed)
        for kind, row in zip(
            ("warranty_deed", "lien", "warranty_deed", "quitclaim"), ROWS, strict=True
        )
    ]
    assert (examination.verdict, examination.holds, examination.breaks) == ("CLEAN", [], [])
    assert examination.chain == [by_date[index].entry for index in (0, 2, 3)]
    assert (examination.root_owner, examination.current_holder) == ("Alma Rourke", "Dexter Voss")
    assert owners(examination) == OWNERS
    assert [(e.entry, e.status) for e in examination.encumbrances] == [(by_date[1].entry, "open")]


def assert_fields_have_evidence(examination):
    for entry in examination.entries:
        for field in (
            "instrument_class",
            "grantor",
            "grantee",
            "interest",
            "executed_on",
            "recorded_on",
            "recites",
        ):
            if getattr(entry, field) is not None:
                assert entry.evidence.get(field), (entry.entry, field)
        for field in ("grantor", "grantee"):
            assert " ".join(span.quote for span in entry.evidence[field]) == getattr(entry, field)


def spans(examination):
    groups = [
        group for part in (examination, *examination.entries) for group in part.evidence.values()
    ]
    groups += [part.evidence for part in (*examination.joins, *examination.holds)]
    return [span for group in groups for span in group]


def assert_quotes_are_in_cells(examination, sheets):
    assert spans(examination)
    for span in spans(examination):
        assert span.cell[1:] == str(span.line)
        assert span.quote
        assert span.quote in sheets[span.sheet][span.line - 1][ord(span.cell[0]) - ord("A")]


GAP = changed(4, grantor="Edith Marlowe")
UNKNOWN_LABEL = changed(4, label="Writ of Sasine")
