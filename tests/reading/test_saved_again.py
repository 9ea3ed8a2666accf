"""A file saved another way gives the clean file's result, or says what is unclear."""

import io
from unicodedata import normalize

import pytest
import xlsxwriter
from reading import specimens as s

from evals import resaving
from evals.saved import delimited, texts, workbooks
from evals.saved.runsheet import Runsheet
from titlechain import examine

SHEET = Runsheet(
    [
        ["Tract", "SE/4 Sec 9-3S-6E"],
        ["Gross acres", "160"],
        ["Record owner", "Alma O'Rourke", "3/4"],
        ["Record owner", "Enid Marsh", "1/4"],
        [],
    ],
    ["Instrument", "Book", "Page", "Dated", "Filed", "Grantor", "Grantee", "Interest", "Remarks"],
    [
        line.split("|")
        for line in (
            "WD|41|207|3/14/1951|3/20/1951|Alma O'Rourke|Tennant Oil, LLC|1/2|",
            "WD|48|19|7/3/1956|7/3/1956|Alma O'Rourke|Cora Ames||1/2 of grantor's interest.",
            "Mortgage|57|333|10/17/1963|11/4/1963|Cora Ames|Drovers State Bank||",
            "Mortgage|58|12|1/17/1964|2/4/1964|Cora Ames|Drovers State Bank||",
            "Release|60|8|5/17/1965|6/4/1965|Drovers State Bank|Cora Ames||Releases Bk 57, Pg 333.",
            "QCD|82|64|1/26/1978|2/13/1978|Cora Ames, a widow|Dexter Voss||"
            "Grantor Cora Ames conveys all of her right, title and interest.",
        )
    ],
)
OWNERS = {
    "Tennant Oil, LLC": "1/2",
    "Enid Marsh": "1/4",
    "Alma O'Rourke": "1/8",
    "Dexter Voss": "1/8",
}
NARRATIVE = "Chain of title to SE/4 Sec 9-3S-6E\nTitle begins in Alma Rourke.\n" + "".join(
    f"\n{row.number}. {row.label} from {row.grantor} to {row.grantee}, dated {row.dated},\n"
    f"recorded {row.filed} in {row.reference}"
    + (f", conveying an undivided {row.share} interest.\n" if row.share else ".\n")
    for row in s.ROWS
)
ABSTRACTS = {"certificate": s.certificate(), "labelled": s.labelled(), "narrative": NARRATIVE}
TABLE_WAYS = delimited.WAYS | workbooks.WAYS


def examined(tmp_path, content):
    path = tmp_path / "record"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return examine(path)


def owners(examination):
    return {owner.party: str(owner.interest) for owner in examination.owners}


def test_the_clean_runsheet(tmp_path):
    [tract] = examined(tmp_path, delimited.saved(SHEET.rows))
    assert (tract.verdict, owners(tract)) == ("CLEAN", OWNERS)
    assert [lien.status for lien in tract.encumbrances] == ["released", "open"]


@pytest.mark.parametrize(
    "way",
    [
        *("carets", "tildes", "single quotes", "never quoted", "backslashes", "stray quote"),
        *("rows quoted whole", "double spaces", "Mac Roman", "decoded wrongly", "blanks as NULL"),
        *("blanks as nan", "dates %m%d%Y", "serial decimals", "two places after a comma"),
        *("percent commas", "scientific", "footer", "footer inside an entry", "running heads"),
        "xlsx merged remarks",
    ],
)
def test_a_runsheet_reads_the_same(tmp_path, way):
    clean = examined(tmp_path, delimited.saved(SHEET.rows))
    assert resaving.facts(examined(tmp_path, TABLE_WAYS[way](SHEET))) == resaving.facts(clean)


@pytest.mark.parametrize("layout", ABSTRACTS)
@pytest.mark.parametrize(
    "way",
    [
        *("line separators", "Word line breaks", "double spaced", "quoted in a mail", "tabs"),
        *("single spaces", "soft hyphens", "separate accents", "page numbers every 7"),
        *("page n of m every 7", "dashed page numbers every 7", "plain running heads every 7"),
    ],
)
def test_an_abstract_reads_the_same(tmp_path, layout, way):
    [tract] = examined(tmp_path, texts.WAYS[f"text {way}"](ABSTRACTS[layout]))
    assert (tract.verdict, tract.chain, owners(tract)) == ("CLEAN", ["E1", "E3", "E4"], s.OWNERS)
    assert [str(entry.recorded_on) for entry in tract.entries] == [row.filed for row in s.ROWS]


def test_a_sentence_runs_over_the_last_page_break(tmp_path):
    text = NARRATIVE.replace("\nrecorded 1978", "\n\nPage 1 of 2\n\f\nrecorded 1978")
    [tract] = examined(tmp_path, text)
    assert (tract.verdict, owners(tract)) == ("CLEAN", s.OWNERS)


def test_separate_accents_in_a_workbook_are_joined(tmp_path):
    rows = [[normalize("NFD", cell) for cell in row] for row in (s.HEADINGS, *s.ROWS)]
    [tract] = examined(tmp_path, workbooks.saved({"Runsheet": rows}))
    assert owners(tract) == s.OWNERS


def test_bare_ditto_marks_do_not_pair_up_as_quotes(tmp_path):
    text = "Instrument,Grantor,Grantee,Interest,Dated\n" + "".join(
        f"WD,{grantor},{grantee},1/4,195{n}-01-01\n"
        for n, (grantor, grantee) in enumerate(
            [("Ann Rudd", "Ben Cole"), ('"', "Cal Dunn"), ('"', "Dee Horn")]
        )
    )
    [tract] = examined(tmp_path, text)
    assert owners(tract) == dict.fromkeys(("Ann Rudd", "Ben Cole", "Cal Dunn", "Dee Horn"), "1/4")


def test_a_comma_that_may_have_split_a_name_is_held(tmp_path):
    text = "Instrument,Dated,Grantor,Grantee,Remarks\nWD,1950-01-01,Ann Rudd,Jr.,Ben Cole,Paid\n"
    [tract] = examined(tmp_path, text)
    assert "row_misaligned" in {hold.code for hold in tract.holds}


@pytest.mark.parametrize(
    ("saved", "shown"), [("#DIV/0!", "#DIV/0!"), ("#N/A", "#N/A"), ("", "#UNCALCULATED")]
)
def test_a_formula_with_no_value_is_not_an_empty_cell(tmp_path, saved, shown):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content) as book:
        book.add_worksheet("Spare")
        sheet = book.add_worksheet("Runsheet")
        for number, row in enumerate([s.HEADINGS, *s.ROWS]):
            sheet.write_row(number, 0, row)
        sheet.write_formula("E5", "=1/0", None, saved)
    [tract] = examined(tmp_path, content.getvalue())
    [words] = tract.holds[0].evidence
    assert (tract.verdict, words.cell, words.quote) == ("HOLD", "E5", shown)


@pytest.mark.parametrize(
    "title", [["Tract", "NE/4 Sec 1-2N-3W"], ["Tract 2"], ["NE/4 Sec 1-2N-3W"]], ids=str
)
def test_a_second_tract_under_the_first_is_held(tmp_path, title):
    other = s.ROWS[0]._replace(grantor="Ida Roe", grantee="Sam Poe", reference="Book 1, Page 2")
    rows = [["Tract", s.TRACT], s.HEADINGS, *s.ROWS, [], title, s.HEADINGS, other]
    [tract] = examined(tmp_path, delimited.saved(rows))
    assert [hold.why[:13] for hold in tract.holds] == ["Another tract"]


def test_a_caption_under_the_table_is_read_but_an_owner_there_is_unclear(tmp_path):
    [tract] = examined(
        tmp_path, TABLE_WAYS["caption below"](SHEET).replace(b"Record owner", b"Owner")
    )
    assert (tract.tract, tract.gross_acres) == ("SE/4 Sec 9-3S-6E", 160)
    assert "opening_unread" in {hold.code for hold in tract.holds}


def test_the_last_remarks_run_over_a_page_break(tmp_path):
    remarks = (
        "Undated in the body; acknowledged before a notary public on January\n\n\f\n    26, 1978."
    )
    [tract] = examined(tmp_path, s.labelled(s.changed(4, dated="see remarks", remarks=remarks)))
    assert str(tract.entries[-1].executed_on) == "1978-01-26"


def test_a_label_like_the_first_entrys_is_no_running_head(tmp_path):
    [tract] = examined(tmp_path, s.labelled().replace("Entry 3", "\fEntry 3"))
    assert [entry.label for entry in tract.entries] == [row.label for row in s.ROWS]


def test_a_wrapped_page_in_double_spaced_text_is_no_page_number(tmp_path):
    text = NARRATIVE.replace(" Page 19.", "\nPage 19.").replace("\n", "\n\n")
    [tract] = examined(tmp_path, text)
    assert (tract.verdict, len(tract.entries)) == ("CLEAN", 4)


def test_net_acres_may_be_a_whole_number_and_a_fraction(tmp_path):
    text = "Gross acres,100\nInstrument,Grantor,Grantee,Net Acres\nWD,Ann Rudd,Ben Cole,12 1/2\n"
    [tract] = examined(tmp_path, text)
    assert owners(tract)["Ben Cole"] == "1/8"


def test_a_name_wrapped_before_its_surname_stays_whole(tmp_path):
    grantee = "Will Hart and John\nHart, as joint tenants"
    [tract] = examined(tmp_path, s.delimited(s.changed(1, grantee=grantee)[:1]))
    assert owners(tract) == {"Will Hart": "1/2", "John Hart": "1/2"}


def test_the_evaluation_tells_a_misreading_from_a_hold(tmp_path):
    clean = examined(tmp_path, s.delimited())
    for share, expected in (("1/4", "same"), ("1/8", "misread"), ("4-Jan", "held")):
        examined(tmp_path, s.delimited(s.changed(4, share=share)))
        assert resaving.outcome(clean, tmp_path / "record", "practice")[0] == expected
