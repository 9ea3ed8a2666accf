"""Pages as OCR would give them, built without OCR, and the bundled packet read by OCR itself."""

import re
import textwrap
from importlib.resources import files

from instruments.deeds import deed, holds, owners

import titlechain
from titlechain.evidence.document import Box, Document, Origin, Page, PageLine, Word
from titlechain.evidence.source import Source
from titlechain.workbench.job import Job
from titlechain.workbench.standards import load_standard


def scan(name, text, unsure=(), margin=None):
    rows = [row for part in text.split("\n\n") for row in textwrap.wrap(part, 70) or [""]]
    rows = [*text.split("\n")[:2], *rows[1:]]
    placed = [(row, 120, 60 + 14 * n) for n, row in enumerate(rows) if row]
    if margin:
        placed.insert(4, (margin, 120 - 5 * len(margin) - 5, placed[3][2]))
    lines = tuple(
        PageLine(
            number=number,
            text=row,
            box=Box(left, top, left + 5 * len(row), top + 11),
            words=tuple(
                Word(*w.span(), 0, 0, 0.5 if w[0].strip(",.") in unsure else 1.0)
                for w in re.finditer(r"\S+", row)
            ),
        )
        for number, (row, left, top) in enumerate(placed, 1)
    )
    page = Page(number=1, origin=Origin.OCR, width=612, height=792)
    return Source(name, document=Document(pages=(page,), lines=lines))


def examine(*sources):
    job = Job(load_standard("practice"), None, {})
    assert not [outcome for source in sources for outcome in job.add(source)]
    [result] = job.finish()
    return result


def test_names_that_differ_where_ocr_was_unsure_are_a_hold_that_offers_the_join():
    first, second = deed("Nora Vane", "Theo Amis", 1950), deed("Theo Ames", "Ida Pell", 1960)
    result = examine(scan("a.png", first, unsure={"Amis"}), scan("b.png", second))
    assert (result.verdict, result.breaks, owners(result)) == ("HOLD", [], "Ida Pell 1 fee")
    assert "ocr_name" in holds(result)
    assert [(join.names, join.basis) for join in result.joins] == [
        (("Theo Amis", "Theo Ames"), "ocr")
    ]
    assert result.aliases == []


def test_the_same_difference_read_surely_is_a_break():
    first, second = deed("Nora Vane", "Theo Amis", 1950), deed("Theo Ames", "Ida Pell", 1960)
    assert examine(scan("a.png", first), scan("b.png", second)).verdict == "BROKEN"


def test_a_doubtful_share_is_held():
    text = deed("Nora Vane", "Theo Ames", 1950, granted="an undivided 1/3 interest in Lot 7")
    assert examine(scan("a.png", text)).verdict == "CLEAN"
    [hold] = examine(scan("a.png", text, unsure={"1/3"})).holds
    assert (hold.code, hold.evidence[0].quote) == ("ocr_doubtful", "1/3")


def test_a_doubtful_name_is_settled_by_its_other_mentions():
    text = deed("Nora Vane", "Theo Ames", 1950).replace("that Nora Vane", "that Nora Vanc")
    result = examine(scan("a.png", text, unsure={"Vanc"}))
    assert (result.verdict, result.entries[0].grantor) == ("CLEAN", "Nora Vane")


def test_a_margin_note_stays_out_of_the_text_and_is_held_if_it_reserves():
    text = deed("Nora Vane", "Theo Ames", 1950)
    noted = examine(scan("a.png", text, margin="Hugh Pell"))
    assert (noted.verdict, noted.entries[0].grantee) == ("CLEAN", "Theo Ames")
    assert holds(examine(scan("a.png", text, margin="Coal reserved"))) == {"margin_note"}


def test_the_bundled_packet():
    [result] = titlechain.examine(str(files("titlechain").joinpath("examples", "alder-street.pdf")))
    assert (result.verdict, result.chain) == ("CLEAN", ["E1", "E2", "E3", "E5"])
    assert owners(result) == (
        "Marisol Vantongeren 1 surface; Marisol Vantongeren 1/2 minerals; Orrin T. Hobb 1/2 "
        "minerals"
    )
    assert [(e.holder, e.status) for e in result.encumbrances] == [
        ("Wexcombe Savings Bank", "open")
    ]


def test_a_doubtful_date_is_settled_by_the_notarys():
    text = deed("Nora Vane", "Theo Ames", 1950)
    assert holds(examine(scan("a.png", text, unsure={"3rd"}))) == {"ocr_doubtful"}
    assert not examine(scan("a.png", text.replace("May 4", "May 3"), unsure={"3rd"})).holds


def test_a_doubtful_month_of_recording_is_settled_by_a_signing_in_that_month():
    text = deed("Nora Vane", "Theo Ames", 1950)
    assert not examine(scan("a.png", text.replace("May 6", "MAY 6"), unsure={"MAY"})).holds
    later = scan("a.png", text.replace("May 6", "JUN 6"), unsure={"JUN"})
    assert holds(examine(later)) == {"ocr_doubtful"}


def test_bargain_and_sale_is_not_mended_to_bargain_and_sell():
    text = deed("Nora Vane", "Theo Ames", 1950, heading="BARGAIN AND SALE DEED")
    assert examine(scan("a.png", text)).entries[0].label == "BARGAIN AND SALE DEED"
