"""format-1.proof was written by the first release with proofs, and must never be written again."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import docx
import msgspec
import pytest
import xlsxwriter
from answers.asking import ARTICLE, ask
from msgspec.structs import replace
from reportlab.pdfgen.canvas import Canvas
from titles.jobs import FIRST, HEADINGS, SECOND

from titlechain.answers import proofs
from titlechain.answers.citing import written_out
from titlechain.answers.merkle import Tree, root_from

ENGINEER = "Who was the engineer of the railway?"
BOUGHT = "When did Ida Pell buy the land?"
FIXTURE = Path(__file__).with_name("format-1.proof")


@pytest.fixture
def proof(job, notes):
    ask(job, ENGINEER, "notes", "--proof", "a.proof")
    return Path("a.proof")


@pytest.mark.parametrize("count", [1, 2, 3, 5, 8, 11])
def test_a_merkle_path_fits_one_leaf_in_one_place(count):
    leaves = [bytes([n]) for n in range(count)]
    tree = Tree(leaves)
    for n, leaf in enumerate(leaves):
        assert root_from(leaf, n, count, tree.path(n)) == tree.root
        assert root_from(b"other", n, count, tree.path(n)) != tree.root
        assert root_from(leaf, n + 1, count, tree.path(n)) != tree.root


def test_a_proof_of_format_1_verifies_with_no_source_at_hand(job):
    assert "0 of 1 source compared" in job.run(f"verify {shutil.copy(FIXTURE, 'a.proof')}")


def test_changing_any_one_byte_of_a_proof_fails(job, proof):
    content = proof.read_bytes()
    for at in range(len(content)):
        changed = content[:at] + bytes([content[at] ^ 1]) + content[at + 1 :]
        with pytest.raises(proofs.ProofError):
            proofs.checked(changed)
        if at in (0, 20, len(content) - 1):
            Path("copy.json").write_bytes(changed)
            assert job.run("verify copy.json", exits=1).startswith("FAILED")


@pytest.mark.parametrize(
    ("name", "given"), [("railway", ""), ("railway", "notes"), ("bees", "notes")]
)
def test_changing_one_byte_of_a_source_fails(job, notes, proof, name, given):
    (notes / "later.txt").write_text("Added afterwards.")
    job.run(f"verify a.proof {given}")
    source = notes / f"{name}.txt"
    source.write_bytes(source.read_bytes()[:-1] + b" ")
    assert "has been changed" in job.run(f"verify a.proof {given}", exits=1)


def reworded(proof, quote):
    answer = proof.answer
    claims = (replace(answer.claims[0], text=answer.claims[0].text.replace("1884", "1885")),)
    first = answer.evidence[0]
    if quote:
        spans = tuple(replace(s, quote=s.quote.replace("1884", "1885")) for s in first.spans)
        first = replace(first, quote=claims[0].text, spans=spans)
    changes = {"claims": claims, "answer": written_out(claims)}
    return replace(proof, answer=replace(answer, evidence=(first,), **changes))


def reblocked(proof):
    extract = proof.extracts[0]
    block = replace(extract.blocks[0], content=extract.blocks[0].content.replace(b"1884", b"1885"))
    return replace(reworded(proof, True), extracts=(replace(extract, blocks=(block,)),))


@pytest.mark.parametrize(
    ("forge", "cause"),
    [
        (lambda p: replace(p, answer=replace(p.answer, answer="Finch.")), "does not follow"),
        (lambda p: reworded(p, quote=False), "claim 1 is not grounded"),
        (lambda p: reworded(p, quote=True), "is not in the bytes"),
        (reblocked, "does not lead to the root"),
        (lambda p: replace(p, sources=p.sources[1:]), "its sources are not"),
        (lambda p: replace(p, answer=replace(p.answer, question="Why?")), "key"),
        (lambda p: replace(p, format_version=2), "newer titlechain"),
    ],
)
def test_a_change_fails_even_under_a_new_seal(job, proof, forge, cause):
    proof.write_bytes(proofs.sealed(forge(proofs.checked(proof.read_bytes()))))
    assert cause in job.run("verify a.proof", exits=1)


def test_the_seal_can_be_checked_against_one_sent_separately(job, proof):
    job.run(f"verify a.proof --head {proofs.checked(proof.read_bytes()).seal[:12]}")
    job.run("verify a.proof --head 0123456789ab", exits=1)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-be"])
def test_a_quotation_is_proved_from_the_bytes_of_any_text(job, encoding):
    text = ("Café filler. " * 30 + "\n\n") * 9 + ARTICLE.replace("Hester", "Hélène")
    source = job.folder / "long.txt"
    source.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    ask(job, ENGINEER, str(source), "--proof", "a.proof")
    assert "Hélène" in job.run("verify a.proof long.txt")
    content = Path("a.proof").read_bytes()
    [extract] = proofs.checked(content).extracts
    assert extract.blocks[0].index > 0
    assert job.folder.name.encode() not in content


def test_pdf_word_and_workbook_are_proved_from_their_reading(job):
    page = Canvas("a.pdf")
    for number, line in enumerate(ARTICLE.splitlines()):
        page.drawString(40, 700 - 14 * number, line)
    page.save()
    document = docx.Document()
    for paragraph in ARTICLE.split("\n\n"):
        document.add_paragraph(" ".join(paragraph.split()))
    document.save("a.docx")
    with xlsxwriter.Workbook("a.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate((HEADINGS, FIRST, SECOND)):
            sheet.write_row(number, 0, row.split(","))
    for name, question in (("a.pdf", ENGINEER), ("a.docx", ENGINEER), ("a.xlsx", BOUGHT)):
        assert ask(job, question, name, "--proof", "a.proof")["label"] == "grounded"
        assert "1 of 1 source compared" in job.run(f"verify a.proof {name}")


def test_an_answer_joins_the_chain_once_and_a_corrected_date_changes_it(job):
    job.add(FIRST, SECOND)
    untouched = job.path.read_bytes()
    first = ask(job, BOUGHT, "job.title", "--no-record")
    assert ("May 3, 1960" in first["answer"], job.path.read_bytes()) == (True, untouched)
    assert ask(job, BOUGHT, "job.title", "--proof", "a.proof") == first
    assert "(replayed)" in job.run(f"ask '{BOUGHT}' job.title")
    job.decide("correct E2 executed 1961-06-04")
    second = ask(job, BOUGHT, "job.title", "--proof", "b.proof")
    assert "June 4, 1961" in second["answer"]
    assert "as corrected by D1" in second["answer"]
    assert (second["label"], second["key"] != first["key"]) == ("partly_grounded", True)
    assert job.run("log job.title").count(f'Asked "{BOUGHT}"') == 2
    for name in "ab":
        assert "in the hash chain of job.title" in job.run(f"verify {name}.proof job.title")


def test_changing_a_recorded_answer_fails(job):
    job.add(FIRST, SECOND)
    ask(job, BOUGHT, "job.title", "--proof", "a.proof")
    proof = proofs.checked(Path("a.proof").read_bytes())
    text = msgspec.json.encode(proof).replace(b"May 3, 1960", b"May 4, 1960")
    Path("b.proof").write_bytes(proofs.sealed(msgspec.json.decode(text, type=proofs.Proof)))
    assert "records another answer" in job.run("verify b.proof job.title", exits=1)
    with closing(sqlite3.connect(job.path)) as database, database:
        database.execute("DROP TRIGGER no_update_of_log")
        database.execute("UPDATE log SET event = replace(event, 'May 3, 1960', 'May 4, 1960')")
    assert "record 3" in job.run("verify job.title", exits=1)
    job.run("verify a.proof job.title", exits=1)
