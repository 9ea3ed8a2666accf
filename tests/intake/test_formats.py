import io
import zipfile
from datetime import date
from xml.sax.saxutils import escape

import pytest
import xlsxwriter
import xlwt
from reading import specimens as s

from titlechain import TitlechainError, examine

RUNSHEET = [["Tract", s.TRACT], [], s.HEADINGS, *s.ROWS]
NOTES = [["Invoice"], ["Courthouse days", "3"], ["Mileage", "212"]]


def xlsx(sheets):
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"default_date_format": "d-mmm"}) as book:
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            for number, row in enumerate(rows):
                sheet.write_row(number, 0, row)
    return content.getvalue()


def xls(sheets):
    book, content = xlwt.Workbook(), io.BytesIO()
    dated = xlwt.easyxf(num_format_str="M/D/YY")
    for name, rows in sheets.items():
        sheet = book.add_sheet(name)
        for number, row in enumerate(rows):
            for column, value in enumerate(row):
                sheet.write(number, column, value, *([dated] if isinstance(value, date) else []))
    book.save(content)
    return content.getvalue()


def ods(sheets):
    def cell(value):
        if isinstance(value, date):
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        if not isinstance(value, str):
            return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
        text = f"<text:p>{escape(value)}</text:p>"
        return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'

    tables = "".join(
        f'<table:table table:name="{name}">'
        + "".join(
            f"<table:table-row>{''.join(map(cell, row or ['']))}</table:table-row>" for row in rows
        )
        + "</table:table>"
        for name, rows in sheets.items()
    )
    urn = "urn:oasis:names:tc:opendocument:xmlns"
    spaces = " ".join(f'xmlns:{name}="{urn}:{name}:1.0"' for name in ("office", "table", "text"))
    return archive(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{urn}:manifest:1.0"/>',
            "content.xml": f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f"{tables}</office:spreadsheet></office:body></office:document-content>",
        }
    )


def archive(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as file:
        for name, text in members.items():
            file.writestr(name, text)
    return content.getvalue()


WORKBOOKS = pytest.mark.parametrize("workbook", [xlsx, xls, ods])


@pytest.fixture
def examined(tmp_path):
    """The file's ending names no format, so only its content can."""

    def examined(content):
        path = tmp_path / "record.dat"
        path.write_bytes(content)
        return examine(path)

    return examined


@WORKBOOKS
def test_a_runsheet_is_found_among_other_sheets(examined, workbook):
    sheets = {"Billing": NOTES, "Runsheet": RUNSHEET, "Spare": []}
    (examination,) = examined(workbook(sheets))
    s.assert_is_the_chain(examination)
    s.assert_fields_have_evidence(examination)
    s.assert_quotes_are_in_cells(examination, sheets)


@WORKBOOKS
def test_typed_dates_and_numbers_are_read(examined, workbook):
    rows = [
        row._replace(
            number=int(row.number),
            share=share,
            dated=date.fromisoformat(row.dated),
            filed=date.fromisoformat(row.filed),
        )
        for row, share in zip(s.ROWS, (1, "", 0.75, 0.25), strict=True)
    ]
    (examination,) = examined(workbook({"Runsheet": [s.HEADINGS, *rows]}))
    s.assert_is_the_chain(examination)
    assert examination.chain == ["E1", "E3", "E4"]


@WORKBOOKS
def test_a_share_turned_into_a_date_is_held_at_its_cell(examined, workbook):
    rows = s.changed(4, share=date(2021, 1, 4))
    (examination,) = examined(workbook({"Runsheet": [s.HEADINGS, *rows]}))
    (hold,) = examination.holds
    assert (examination.verdict, hold.entry, hold.evidence[0].cell) == ("HOLD", "E4", "E5")
    assert "date" in hold.why


def test_sheets_for_different_tracts_are_examined_apart(examined):
    other = [["Tract", "Lot 4, Block 2, Fairmount Addition"], [], s.HEADINGS, *s.GAP]
    first, second = examined(xlsx({"Farm": RUNSHEET, "Town": other}))
    s.assert_is_the_chain(first)
    assert second.verdict == "BROKEN"


@pytest.mark.parametrize("layout", [s.certificate, s.delimited])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "cp1252", "utf-16", "utf-16-le", "utf-16-be"]
)
def test_the_encoding_is_found_from_the_content(examined, layout, encoding):
    text = layout(s.changed(3, share="¾")).replace("\n", "\r\n")
    (examination,) = examined(text.encode(encoding))
    s.assert_is_the_chain(examination)


UNUSABLE = {
    "empty": (b"", "empty"),
    "blank": (b" \r\n\t\n", "empty"),
    "binary": (bytes(range(256)) * 8, "binary"),
    "image": (b"\x89PNG\r\n\x1a\n" + bytes(40), "image"),
    "letter": (b"Dear Ruth,\n\nThe plums are ripe. Come to lunch on Sunday.\n", "entries"),
    "other table": (b"fruit,crates\nplum,4\npear,9\n", "entries"),
    "headings only": (s.delimited([]).encode(), "entries"),
    "other workbook": (xlsx({"Billing": NOTES}), "entries"),
    "other archive": (archive({"notes.txt": "plums"}), "workbook"),
    "Word": (archive({"word/document.xml": "<document/>"}), "Word"),
    "half an xlsx": (xlsx({"Runsheet": RUNSHEET})[:2500], "workbook"),
    "an xls signature alone": (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(100), "workbook"),
    "half an xls": (xls({"Runsheet": RUNSHEET})[:2500], "workbook"),
}


@pytest.mark.parametrize("case", UNUSABLE)
def test_an_unusable_file_is_an_error_with_a_cause_and_a_next_step(examined, case):
    content, cause = UNUSABLE[case]
    with pytest.raises(TitlechainError) as caught:
        examined(content)
    assert "record.dat" in str(caught.value)
    assert cause in caught.value.cause
    assert caught.value.next_step


def test_a_missing_file_is_an_error(tmp_path):
    with pytest.raises(TitlechainError, match=r"absent\.csv.*no such file"):
        examine(tmp_path / "absent.csv")
