import io
import zipfile

import docx
import pytest

from titlechain import TitlechainError, examine
from titlechain.evidence.source import Table
from titlechain.intake import word_package
from titlechain.intake.opening import open_source

NAMESPACE = 'xmlns="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
RENDERED, TYPED_BREAK = "<r><lastRenderedPageBreak/></r>", '<r><br type="page"/></r>'


def run(text, properties=""):
    return f"<r><rPr>{properties}</rPr><t>{text}</t></r>"


def paragraph(*runs):
    return f"<p>{''.join(runs)}</p>"


def row(*cells):
    return f"<tr>{''.join(f'<tc>{cell}</tc>' for cell in cells)}</tr>"


def packed(body, prologue="", **parts):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        document = f"{prologue}<document {NAMESPACE}><body>{body}</body></document>"
        archive.writestr("word/document.xml", document)
        links = (f'<Relationship Id="{n}" Type="x/{n}" Target="{n}.xml"/>' for n in parts)
        archive.writestr("word/_rels/document.xml.rels", f"<all>{''.join(links)}</all>")
        for name, xml in parts.items():
            archive.writestr(f"word/{name}.xml", f"<{name} {NAMESPACE}>{xml}</{name}>")
    return content.getvalue()


@pytest.fixture
def path(tmp_path):
    return tmp_path / "record.docx"


@pytest.fixture
def lines(path):
    def read(body, **parts):
        path.write_bytes(packed(body, **parts))
        return [(line.page, line.text) for line in open_source(path).document.lines]

    return read


def test_type_comes_from_runs_and_styles(path):
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Quill Land Services"
    document.sections[0].footer.paragraphs[0].text = "Page 1"
    document.add_heading("Abstract", 1).alignment = 1
    document.add_paragraph().add_run("Kind\tDeed\nDated").italic = True
    document.save(path)
    head, title, first, second, foot = open_source(path).document.lines
    assert (head.style, foot.style) == ("Header", "Footer")
    assert (title.style, title.size, title.bold, title.centred) == ("Heading 1", 14, True, True)
    assert (first.text, second.text, first.italic, first.bold) == (
        "Kind\tDeed",
        "Dated",
        True,
        False,
    )


def test_only_what_the_page_shows_is_read(lines):
    body = paragraph(
        run("an undivided "),
        "<del><r><delText>1/2</delText></r></del>",
        f"<moveFrom>{run('1/3')}</moveFrom>",
        run("1/5", "<strike/>"),
        run("1/6", "<vanish/>"),
        f"<ins>{run('1/4')}</ins>",
        "<r><instrText>REF share</instrText></r>",
        f"<sdt><sdtContent>{run(' interest')}</sdtContent></sdt>",
    )
    assert lines(body) == [(1, "an undivided 1/4 interest")]


def test_a_text_box_is_read_once(lines):
    box = f"<txbxContent>{paragraph(run('Filed May 2'))}</txbxContent>"
    choices = f"<Choice>{box}</Choice><Fallback>{box}</Fallback>"
    both = f"<r><AlternateContent>{choices}</AlternateContent></r>"
    assert lines(paragraph(both, run("Deed"))) == [(1, "Deed"), (1, "Filed May 2")]


def test_a_page_break_counts_once(lines):
    body = paragraph(run("one"), TYPED_BREAK) + paragraph(RENDERED, run("two"), RENDERED, run("3"))
    assert lines(body) == [(1, "one"), (2, "two"), (3, "3")]


def test_the_cells_of_a_row_share_its_pages(lines):
    broken = paragraph(run("c"), RENDERED, run("d"))
    rows = (
        row(paragraph(run("a"))) + row(*[paragraph(RENDERED, run("b"))] * 2) + row(broken, broken)
    )
    assert [page for page, _ in lines(f"<tbl>{rows}</tbl>")] == [1, 2, 2, 2, 3, 2, 3]


def test_list_numbers_are_counted(lines):
    levels = (
        '<lvl ilvl="0"><start val="9"/><numFmt val="decimal"/><lvlText val="Entry %1"/></lvl>'
        '<lvl ilvl="1"><numFmt val="lowerRoman"/><lvlText val="(%2)"/></lvl>'
    )
    numbering = (
        f'<abstractNum abstractNumId="0">{levels}</abstractNum>'
        '<num numId="1"><abstractNumId val="0"/></num>'
    )
    body = "".join(
        paragraph(f'<pPr><numPr><ilvl val="{depth}"/><numId val="1"/></numPr></pPr>', run("x"))
        for depth in (0, 1, 1, 0, 1)
    )
    expected = ["Entry 9 x", "(i) x", "(ii) x", "Entry 10 x", "(i) x"]
    assert [text for _, text in lines(body, numbering=numbering)] == expected


def test_cells_keep_their_columns(path):
    wide = '<tcPr><gridSpan val="2"/></tcPr>' + paragraph(run("a"))
    deleted = f"<tr><trPr><del/></trPr><tc>{paragraph(run('gone'))}</tc></tr>"
    path.write_bytes(packed(f"<tbl>{row(wide, paragraph(run('b')))}{deleted}</tbl>"))
    (table,) = open_source(path).body
    assert isinstance(table, Table)
    assert [[(cell.column, cell.width) for cell in cells] for cells in table.rows] == [
        [(0, 2), (2, 1)]
    ]


RUNSHEET = row(*(paragraph(run(h)) for h in ("Instrument", "Dated", "Grantor", "Grantee"))) + row(
    *(paragraph(run(cell)) for cell in ("WD", "1/5/1950", "Ada Moss")),
    paragraph(run("Ben Cole"), '<r><footnoteReference id="2"/></r>'),
)


def test_a_footnote_is_a_remark_on_its_entry(path):
    note = f'<footnote id="2">{paragraph(run("Grantor reserves 1/2 of the minerals."))}</footnote>'
    path.write_bytes(packed(f"<tbl>{RUNSHEET}</tbl>", footnotes=note))
    (examination,) = examine(path)
    assert ("Ada Moss", "minerals") in [(o.party, o.estate) for o in examination.owners]


PICTURE = paragraph('<r><drawing><extent cx="5900000" cy="8000000"/></drawing></r>')


def test_a_pictured_page_is_held(path):
    path.write_bytes(packed(f"<tbl>{RUNSHEET}</tbl>{PICTURE}"))
    assert [hold.code for hold in examine(path)[0].holds] == ["page_unread"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (packed(paragraph(run("Deed")))[:-40], "damaged or cut short"),
        (packed("<p>"), "damaged or cut short"),
        (packed("<sdt>" * 5000 + "</sdt>" * 5000), "nested"),
        (packed(paragraph(run("&a;")), '<!DOCTYPE d [<!ENTITY a "b">]>'), "entities"),
        (packed(paragraph()), "blank"),
        (packed(PICTURE), "pictures"),
        (packed(paragraph(run("Deed")) + "<altChunk/>"), "another format"),
        (packed(paragraph(run("x" * 2**21))), "unpacks to over 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_file_that_cannot_be_read_says_why(path, monkeypatch, content, cause):
    monkeypatch.setattr(word_package, "MAX_UNPACKED_BYTES", 2**20)
    path.write_bytes(content)
    with pytest.raises(TitlechainError, match=cause):
        open_source(path)


def test_a_deeds_party_blocks_are_read_cell_by_cell(path):
    def block(*texts):
        return "".join(paragraph(run(text)) for text in texts)

    blocks = (
        block("Orrin Hobb and wife,", "Clara Hobb", "12 Cherry Lane"),
        block("Theo Ames", "9 Elm Street"),
    )
    rows = [(block("GRANTOR"), block("GRANTEE")), blocks]
    table = "".join(row(*cells) for cells in rows)
    opening = block("THIS DEED made this 2nd day of June, 2011, by and between")
    terms = block(
        "WITNESSETH, that the Grantor does grant and convey unto the Grantee Lot 7, Fern Addition.",
        "In witness whereof the Grantor has signed.",
    )
    path.write_bytes(packed(f"{opening}<tbl>{table}</tbl>{terms}"))
    [entry] = examine(path)[0].entries
    assert [party.name for party in entry.grantors] == ["Orrin Hobb", "Clara Hobb"]
    assert entry.grantee == "Theo Ames"
