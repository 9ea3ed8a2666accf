"""Titles of recorded instruments, alone and in packets."""

import pytest
from headings.sheets import BOLD, PROSE, at, pdf, prose, titles, typed, with_role

from titlechain.headings.finding import find_headings

NONE = "TITLE_MISSING"
MADE = "THIS DEED, made May 4, 1990, between Lin Ode and Theo Ames. "
SIGNED = "IN WITNESS WHEREOF, the grantor has signed.\n"
STAMP = [at(40, "BOOK 12 PAGE 5", 10, BOLD, 400), at(80, "FILED FOR RECORD", 16, BOLD, 380)]
CLOSE = [
    at(450, SIGNED.strip(), x=72),
    at(500, "CERTIFICATE OF ACKNOWLEDGMENT", 11, BOLD),
    prose(530, 3, "Before me personally appeared Lin Ode. "),
]
COVER = [
    at(80, "MARL COUNTY", 22, BOLD),
    at(160, "Instrument Number: 2020-001234", x=72),
    at(180, "Document Type:", x=72),
    at(180, "DEED", 11, BOLD, 220),
    at(200, "Recording Fee: $34.00", x=72),
    at(400, "THIS PAGE IS PART OF THE INSTRUMENT", 12, BOLD),
]


def test_a_packet_has_a_unit_for_each_instrument(tmp_path):
    document = pdf(
        tmp_path,
        COVER,
        [
            *STAMP,
            at(150, "WARRANTY DEED", 14, BOLD),
            at(166, "(Joint Tenancy)"),
            prose(200, 9),
            *CLOSE,
        ],
        [at(90, "EXHIBIT A", 12, BOLD), prose(130, 8)],
        [*STAMP, at(150, "QUITCLAIM DEED"), prose(164, 9, MADE), *CLOSE],
        [*STAMP, prose(150, 9, MADE), *CLOSE],
        [at(80, "DEED OF TRUST", 14, BOLD), prose(130, 20)],
        [at(80, "RELEASE", 11, BOLD), prose(100, 9), *CLOSE],
    )
    assert titles(document) == ["WARRANTY DEED", "QUITCLAIM DEED", NONE, "DEED OF TRUST"]
    assert [unit.pages for unit in find_headings(document).units] == [(1, 2, 3), (4,), (5,), (6, 7)]
    assert {"MARL COUNTY", "FILED FOR RECORD"} < set(with_role(document, "FURNITURE"))
    assert with_role(document, "SUBTITLE") == ["(Joint Tenancy)"]


@pytest.mark.parametrize(
    ("top", "wanted"),
    [
        ("BOOK 12 PAGE 5\n\n", NONE),
        ("FILED FOR RECORD\n\n", NONE),
        ("STATE OF KANSAS\nCOUNTY OF MARL\n\n", NONE),
        ("Lin Ode\nto\nTheo Ames\n", NONE),
        ("THIS INDENTURE\n", NONE),
        ("Prepared by Nora Vane\nQUITCLAIM DEED\n", "QUITCLAIM DEED"),
        ("BOOK 12 PAGE 5\n\n     Executor's Deed\n\n", "Executor's Deed"),
        ("SHARED WELL AND ROAD AGREEMENT\n\n", "SHARED WELL AND ROAD AGREEMENT"),
        ("WARRANTY DEED\nSTATE OF KANSAS\nCOUNTY OF MARL\n", "WARRANTY DEED"),
        ("WARRANTY DEED\nWITH VENDOR'S LIEN\n\n", "WARRANTY DEED WITH VENDOR'S LIEN"),
    ],
)
def test_what_stands_over_a_typed_deed(top, wanted):
    assert titles(typed(f"{top}{MADE}{PROSE}\n\n{SIGNED}")) == [wanted]


def test_a_deed_book_page_begins_with_the_end_of_another_deed():
    entry = f"{PROSE}\n{SIGNED}Attest Nora Vane\nRegister.\n"
    assert titles(typed(f"{entry}{entry}Know all men by these presents. {entry}")) == [NONE] * 3


def test_a_proclamation_after_recitals_starts_no_second_deed():
    text = f"DEED\n\n{MADE}{PROSE}\n\nKNOW ALL MEN BY THESE PRESENTS. {PROSE}\n\n{SIGNED}"
    assert titles(typed(text)) == ["DEED"]


def test_a_section_of_a_report_is_no_instrument():
    text = f"Boundary Study\n\n{PROSE * 2}\n\nEasement\n\nThe grantor objected. {PROSE}"
    assert titles(typed(text)) == ["Boundary Study"]
