from datetime import date

import pytest
from reading import pages as p
from reading import specimens as s

from titlechain.chain.examining import examine_record
from titlechain.evidence.document import Box, Fault
from titlechain.evidence.source import Source
from titlechain.reading.records import read_records
from titlechain.workbench.standards import load_standard

LAYOUTS = {"table": s.fixed_width(), "labelled": s.labelled(), "certificate": s.certificate()}


def read(document):
    book, today = load_standard("practice"), date(2020, 1, 1)
    ((_, record),) = read_records(Source("scan.png", document=document), book, {}, today)
    (examination,) = examine_record(record, book, today, None)
    return examination


@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sure_scan_is_read(layout):
    s.assert_is_the_chain(read(p.scanned(LAYOUTS[layout])))


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize(("word", "entry"), [("Voss", "E4"), ("3/4", "E3"), ("1956-07-23", "E2")])
def test_a_doubtful_word_in_a_field_is_held(layout, word, entry):
    examination = read(p.scanned(LAYOUTS[layout], unsure=[word]))
    (hold,) = examination.holds
    assert (examination.verdict, hold.code, hold.entry) == ("HOLD", "ocr_doubtful", entry)
    assert [span.quote for span in hold.evidence] == [word]


def test_a_doubtful_word_outside_the_fields_is_not():
    assert read(p.scanned(s.certificate(), unsure=["ABSTRACT"])).holds == []


@pytest.mark.parametrize(
    ("page", "codes"),
    [
        ({"fault": Fault.HANDWRITTEN}, ["page_unread"]),
        ({"fault": Fault.ILLEGIBLE}, ["page_unread"]),
        ({"unread": (Box(40, 40, 400, 70),)}, ["page_unread"]),
        ({"unread": (Box(40, 40, 55, 50),)}, []),
        ({"fault": Fault.BLANK}, []),
    ],
)
def test_a_page_that_may_hide_an_entry_is_held(page, codes):
    holds = read(p.scanned(s.labelled(), **page)).holds
    assert s.codes(holds) == codes
    assert all("Page 2" in hold.why for hold in holds)
