"""Questions and claims that are one word away from others with a different answer."""

from contextlib import ExitStack, closing
from pathlib import Path

import pytest
from answers.asking import ask
from answers.haskett import ABSTRACT, DEEDS, RUNSHEET

from titlechain.cli import ask_batch
from titlechain.workbench.answers.asking import Asker, Means

LABELS = {"G": "grounded", "P": "partly_grounded", "U": "ungrounded"}
CLAIMS = """\
sheet | G | Thaddeus Brill conveyed the land to Lorna Quill at Book 71, Page 455.
sheet | U | Thaddeus Brill conveyed the land to Lorna Quill at Book 455, Page 71.
sheet | U | The deed to Lorna Quill is recorded in Book 455.
sheet | G | Marcus Venn leased to Ironwood Energy LLC for 3 years.
sheet | U | Marcus Venn leased to Ironwood Energy LLC for 11 years.
sheet | G | Marcus Venn mortgaged the land to Farm Credit of Tamarack for $64,000.
sheet | U | Marcus Venn mortgaged the land to Farm Credit of Tamarack for $519.
sheet | G | Thaddeus Brill conveyed 1/4 of the minerals to Sandhill Royalty Company.
sheet | P | Orville Haskett conveyed 1/4 of the minerals to Thaddeus Brill.
sheet | G | Orville Haskett conveyed the land to Thaddeus Brill, reserving 1/4 of the minerals.
sheet | G | Orville Haskett reserved 1/4 of the minerals.
sheet | U | Lorna Quill reserved the minerals.
sheet | G | The 1923 mortgage was released in 1930.
sheet | U | The 1923 mortgage was released in 1931.
sheet | G | The mortgage to Tamarack State Bank was released on March 1, 1930.
sheet | U | The mortgage to Tamarack State Bank has not been released.
sheet | G | The mortgage to Farm Credit of Tamarack has not been released.
sheet | U | The mortgage to Farm Credit of Tamarack was released.
prose | G | Silas Corwin reserved one-eighth of the minerals.
prose | U | Beatrice Yarrow reserved one-eighth of the minerals.
prose | U | Beatrice Yarrow paid $1,500 for the land.
prose | G | Beatrice Yarrow paid $900 for the land.
deeds | G | Homer Gantry reserved one-half of the minerals.
deeds | G | One-half of the minerals was reserved by Homer Gantry.
deeds | U | Ida Prewitt reserved one-half of the minerals.
deeds | U | Calvin Roark reserved one-half of the minerals.
deeds | U | One-half of the minerals was reserved by Ida Prewitt.
deeds | U | Homer Gantry reserved all of the minerals.
deeds | G | Calvin Roark paid $32,000.
deeds | U | Calvin Roark paid $150,000.
deeds | G | Homer Gantry conveyed the land to Ida Prewitt for $4,000.
deeds | U | Homer Gantry conveyed the land to Ida Prewitt for $32,000.
"""
# The record, the question, words in the answer, and words that are not.
QUESTIONS = """\
sheet | Who owns the minerals other than Venn? | Orville Haskett owns | Venn
sheet | Who doesn't own minerals? | Lorna Quill is no longer | Venn
sheet | Who used to own the surface? | Orville Haskett is no longer | Venn
sheet | Who did not reserve minerals? | by Lorna Quill | Haskett
sheet | Are there any tax liens? | No entry is labelled as a tax lien | Farm Credit
sheet | Are there any mortgages after 2000? | There is no such lien | As of
sheet | Was the land mortgaged in 1925? | Tamarack State Bank, is open | no such
sheet | Was the land leased in 2025? | Ironwood Energy LLC, is open | no such
sheet | Has Venn sold any minerals? | There is no conveyance from Marcus Venn | Mortgage
sheet | Who owned the minerals when Quill bought? | Thaddeus Brill conveyed | not shown
sheet | What happened between 1950 and 1970? | Plains Pipeline | Venn
sheet | Who owned the surface from 1950 to 1960? | 1949: Thaddeus Brill owned | Venn
sheet | Who owned the surface between 1950 and 1990? | to Marcus Venn | Sandhill
sheet | Who owns the surface of Section 22? | Marcus Venn owns | Quill
prose | Who owns Lot 7? | Owen Tarrant owns | Yarrow
prose | What did Yarrow pay? | $900 | $1,500
deeds | What was the purchase price in 2001? | $150,000 | $32,000
deeds | How much did Roark pay? | $32,000 | $150,000
"""
UNANSWERED = """\
sheet | Who owns the minerals in Section 12?
sheet | Who owns the S/2 of the NE/4?
sheet | Were the taxes paid?
prose | Who owns Lot 3?
"""


@pytest.fixture(scope="module")
def asked(tmp_path_factory):
    folder = tmp_path_factory.mktemp("haskett")
    texts = {"sheet/run.csv": RUNSHEET, "prose/abstract.txt": ABSTRACT}
    for name, text in (texts | {f"deeds/{n}.txt": one for n, one in enumerate(DEEDS)}).items():
        (folder / name).parent.mkdir(exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    with ExitStack() as stack:
        askers = {
            one.name: stack.enter_context(closing(Asker([one], Means(print))))
            for one in folder.iterdir()
        }
        yield lambda where, *words: askers[where].ask(*words).answer


@pytest.mark.parametrize("case", CLAIMS.splitlines())
def test_claims(asked, case):
    where, label, text = case.split(" | ")
    answer = asked(where, "Were the mortgages released?", text)
    assert answer.label == LABELS[label], answer.claims


@pytest.mark.parametrize("case", QUESTIONS.splitlines())
def test_questions(asked, case):
    where, question, present, absent = case.split(" | ")
    answer = asked(where, question).answer
    assert present in answer
    assert absent not in answer


@pytest.mark.parametrize("case", UNANSWERED.splitlines())
def test_other_land_and_other_subjects_get_no_answer(asked, case):
    assert asked(*case.split(" | ")).label == "no_answer"


def test_a_note_may_say_who_owns_other_land(job, cedar):
    Path("note.txt").write_text("The school district owns Section 36.")
    assert "school" in ask(job, "Who owns Section 36?", "cedar.csv note.txt")["answer"]


def test_a_claim_from_two_paragraphs_of_a_deed_can_be_proved(job):
    Path("deed.txt").write_text(DEEDS[0])
    text = "Homer Gantry conveyed the land to Ida Prewitt for $4,000."
    answer = ask(job, "Who sold?", "deed.txt", "--answer", text, "--proof", "a.proof")
    assert answer["label"] == "grounded"
    assert "OK" in job.run("verify a.proof")


def test_a_closed_pipe_does_not_lose_the_proof(job, cedar, monkeypatch):
    def closed(_):
        raise BrokenPipeError

    monkeypatch.setattr(ask_batch, "print_answer", closed)
    with ask_batch.Sitting(Means(print), json=False) as sitting, pytest.raises(BrokenPipeError):
        sitting.answer("Who owns the surface?", [Path(cedar)], None, Path("a.proof"))
    assert "OK" in job.run("verify a.proof")


def test_an_entry_in_aligned_lines_is_one_passage(job):
    Path("entry.txt").write_text(
        "ENTRY 1\n"
        "  Reference     Book 61, Page 20       Recorded   1947-01-15\n"
        "  Instrument    Warranty Deed          Executed   1947-01-08\n"
        "  Grantor       Homer Gantry\n"
        "  Grantee       Ida Prewitt\n"
    )
    true, swapped = (
        ask(job, "Who sold?", "entry.txt", "--answer", f"{text} on January 8, 1947.")["label"]
        for text in ("Homer Gantry conveyed to Ida Prewitt", "Ida Prewitt conveyed to Homer Gantry")
    )
    assert (true, swapped) == ("grounded", "ungrounded")
