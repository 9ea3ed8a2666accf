import csv
import io
import textwrap

import pytest
from reading import specimens as s

from titlechain import examine_text

ACTIVE = (
    "{number}. By {label} dated {signed}, recorded {recorded} in {reference}, "
    "{grantor} {verb} {what} to {grantee}."
)
DATE_FIRST = (
    "On {signed}, {grantor} {verb} {what} to {grantee} by {label}, filed {recorded} at {reference}."
)
LABEL_FIRST = (
    "{number}) {label} from {grantor} to {grantee}, dated {signed}, filed {recorded}, "
    "{reference}, covering {what}."
)
PASSIVE = (
    "{number}. On {signed} {what} was {verb} to {grantee} by {grantor}. "
    "The {label} was recorded on {recorded} in {reference}."
)
TERSE = "- {grantor} to {grantee}; {label}; {what}; dated {dated}; rec. {filed}; {reference}"
TITLE_ROWS = [["Runsheet"], ["Tract", s.TRACT], ["Prepared by", "Quill Land Services"], []]


def wrapped(text, width):
    return "\n\n".join(textwrap.fill(paragraph, width) for paragraph in text.split("\n\n"))


def page_break_before(text, line):
    return text.replace(line, f"\n                    Page 1 of 2\n\f{line}", 1)


TEXTS = {
    "certificate": s.certificate(),
    "certificate, CRLF": s.certificate().replace("\n", "\r\n"),
    "certificate, page break between entries": page_break_before(s.certificate(), "ENTRY E3"),
    "certificate, page break inside an entry": page_break_before(
        s.certificate(), "  Grantee              Cora"
    ),
    "certificate, newest first": s.certificate(s.ROWS[::-1]),
    "labelled": s.labelled(),
    "side by side": s.side_by_side(),
    "classic caption": s.classic_caption(),
    "fixed width": s.fixed_width(),
    "fixed width, headings on each page": s.fixed_width(s.ROWS[:2])
    + "\f"
    + s.fixed_width(s.ROWS[2:]),
    "pipe table": s.pipe_table(),
    "prose, active": s.prose(ACTIVE),
    "prose, date first": s.prose(DATE_FIRST),
    "prose, label first": s.prose(LABEL_FIRST),
    "prose, passive": s.prose(PASSIVE),
    "prose, terse": s.prose(TERSE),
    "prose, wrapped at 45": wrapped(s.prose(ACTIVE), 45),
    "prose, wrapped at 72": wrapped(s.prose(LABEL_FIRST), 72),
    "prose, one paragraph": s.prose(DATE_FIRST).replace("\n\n", " "),
    "prose, newest first": s.prose(DATE_FIRST, s.ROWS[::-1]),
}
CONTINUED = [
    *s.changed(3, share="", remarks="Conveys an undivided")[:3],
    [*[""] * 8, "3/4 interest."],
    s.ROWS[3],
]
TABLES = {
    "CSV": (s.delimited(), ","),
    "TSV": (s.delimited(delimiter="\t"), "\t"),
    "semicolons": (s.delimited(delimiter=";"), ";"),
    "title rows": (s.delimited(above=TITLE_ROWS), ","),
    "newest first": (s.delimited(s.ROWS[::-1]), ","),
    "columns reversed": (s.delimited([row[::-1] for row in s.ROWS], s.HEADINGS[::-1]), ","),
    "no numbers": (s.delimited([row[1:] for row in s.ROWS], s.HEADINGS[1:]), ","),
    "continuation row": (s.delimited(CONTINUED), ","),
    "blank row and repeated headings": (
        s.delimited([*s.ROWS[:2], [], s.HEADINGS, *s.ROWS[2:]]),
        ",",
    ),
    "subtotal row": (s.delimited([*s.ROWS, ["", "", "", "Total", "1/1"]]), ","),
}
EVERY = TEXTS | {name: text for name, (text, _) in TABLES.items()}


@pytest.mark.parametrize("layout", EVERY)
def test_every_layout_gives_the_same_chain(layout):
    s.assert_is_the_chain(s.read(EVERY[layout]))


@pytest.mark.parametrize("layout", EVERY)
def test_every_field_read_has_evidence(layout):
    examination = s.read(EVERY[layout])
    assert len(examination.entries) == 4
    s.assert_fields_have_evidence(examination)


@pytest.mark.parametrize("layout", TEXTS)
def test_a_quote_is_the_text_at_its_line(layout):
    lines = TEXTS[layout].split("\n")
    spans = s.spans(s.read(TEXTS[layout], name="abstract.txt"))
    assert spans
    for span in spans:
        assert span.quote and span.quote in lines[span.line - 1]
        assert span.file == "abstract.txt"
        assert span.page == 1 + "".join(lines[: span.line]).count("\f")


@pytest.mark.parametrize("layout", TABLES)
def test_a_quote_is_the_text_in_its_cell(layout):
    text, delimiter = TABLES[layout]
    rows = list(csv.reader(io.StringIO(text), delimiter=delimiter))
    s.assert_quotes_are_in_cells(s.read(text), {None: rows})


def test_a_quote_keeps_the_typography_of_its_source():
    entry = s.read(s.labelled(s.changed(4, grantee="Nora O’Dowd", share="¼"))).entries[3]
    assert [span.quote for span in entry.evidence["grantee"]] == ["Nora O’Dowd"]
    assert [span.quote for span in entry.evidence["interest"]] == ["¼"]


def test_entries_keep_their_printed_numbers():
    rows = [row._replace(number=str(int(row.number) + 20)) for row in s.ROWS]
    assert s.read(s.delimited(rows)).chain == ["E21", "E23", "E24"]


@pytest.mark.parametrize(
    ("field", "heading"),
    [
        ("label", "Doc Type"),
        ("label", "DocTypeDescription"),
        ("grantor", "Assignor / Lessor"),
        ("grantor", "DirectName"),
        ("grantee", "IndirectName"),
        ("dated", "Inst. Date"),
        ("dated", "Inst./Eff. Date"),
        ("dated", "document-date"),
        ("filed", "File Date"),
        ("filed", "RecordDate"),
        ("filed", "Recorded/Filed"),
        ("reference", "BookPage"),
        ("reference", "Reel/Pg/File"),
        ("reference", "Clerk No"),
        ("reference", "Instrument No.\nTamarack County"),
        ("remarks", "Comments"),
    ],
)
def test_headings_of_county_exports_are_known(field, heading):
    examination = s.read(s.delimited(headings=s.HEADINGS._replace(**{field: heading})))
    s.assert_is_the_chain(examination)
    assert "heading_unknown" not in s.codes(examination.findings)


def test_two_abstracts_in_one_file_are_examined_apart():
    second = s.certificate(s.GAP).replace("Section 9", "Section 10")
    assert [e.verdict for e in examine_text(f"{s.certificate()}\n\n{second}")] == [
        "CLEAN",
        "BROKEN",
    ]
