"""A landman's questions, put to the bundled runsheet and to a few invented records."""

from contextlib import closing
from importlib.resources import files
from pathlib import Path

import pytest
from answers.asking import ask
from titles.jobs import FIRST, MARRIED, SECOND, runsheet

from titlechain.workbench.answers.asking import Asker, Means

# The question, the entries that its first claim cites, and words in that claim.
WORDINGS = """\
Who owns the minerals? | E22 | Pruitt Family Trust owns 3/8 of the minerals
who owns the surface | E20 | Glen Aldine owns 1/1 of the surface
What does June Wendt own? | E15 | 1/8 of the minerals
how many net mineral acres does red fork have | E5 E13 | 33.3333 net acres
What's Tallgrass Minerals' share? | E17 | in suspense for R1
Does Glen Aldine own any minerals? | E20 | is not shown as holding the minerals
Who owned the minerals in 1950? | E4 | As of December 31, 1950: Nils Ostrom owned 3/8
Who owns the surface of the SW/4 of Section 14? | E20 | Glen Aldine
Who reserved the minerals? | E4 | Ezra Wendt et ux Clara made a reservation
When were the minerals severed? | E4 | October 4, 1921
Who did Nils Ostrom buy from? | E4 | Ezra Wendt et ux Clara conveyed
Who did Ostrom sell to? | E5 | to Red Fork Royalty Co.
Who sold Glen Aldine the land? | E20 | Irene Pruitt
Who owned it before Glen Aldine? | E20 | Irene Pruitt
What did Hattie Wendt sell? | E13 | 1/12 of the minerals
Did Nils Ostrom convey to Ezra Wendt? | E1 E4 E5 | no instrument from Nils Ostrom to Ezra
When was the deed from Ezra Wendt to Nils Ostrom recorded? | E4 | recorded October 6, 1921
Who acquired the property in 1921? | E4 | to Nils Ostrom
When was the patent issued? | E1 | March 9, 1908
Who signed the royalty deed? | E9 | Orrin Wendt
What is recorded at Book 88, Page 64? | E11 | Dale Pruitt
What is E17? | E17 | The chain breaks here
Who was the original owner? | E1 | United States of America
Who inherited from Lyle Wendt? | E15 | June Wendt takes 1/8
When did Ezra Wendt die? | E8 | November 3, 1938
Is Hattie Sayre the same person as Hattie Wendt? | E13 | by a recital
Whose land is it? | E20 | Glen Aldine
is the morgage released | E21 E24 | open
Any liens? | E21 E24 | open, with no release of record
Who holds the mortgage? | E21 E24 | held by Cimarron Savings Bank
Has the 1912 mortgage been paid off? | E2 E3 | released by E3
Was the Prairie Land Bank mortgage released? | E16 | No lien involving Prairie Land Bank is open
Are there any easements? | E10 | Larkspur Rural Electric
Who holds the lease? | E26 E30 | held by Washita Operating
What royalty does the Red Fork lease pay? | E27 E30 | 1/5
What is Vera Quill's royalty? | E9 | 1/64
Who is unleased? | E8 | Hattie Sayre
Where is the break? | E17 E23 | The chain breaks at E17 and E23
How many acres are in the tract? |  | 160 gross acres
"""
DEED = """\
WARRANTY DEED

This deed, made June 3, 1950, between Nora Vane, a widow, Grantor, and Mary Holt, Grantee. Grantor,
for $4,000, grants, bargains, sells and conveys to Grantee Lot 4, Block 2, Elm Addition, Pike
County, Texas. Grantor reserves an undivided one-fourth of the oil, gas and other minerals.

Recorded June 9, 1950 in Book 150, Page 10.
"""


@pytest.fixture(scope="module")
def asker():
    with closing(Asker([files("titlechain") / "examples/cedar-draw.csv"], Means(print))) as opened:
        yield opened


@pytest.mark.parametrize("case", WORDINGS.splitlines())
def test_wordings(asker, case):
    question, entries, words = case.split(" | ")
    answer = asker.ask(question).answer
    first = answer.claims[0]
    assert (answer.basis, answer.label) == ("ledger", "grounded")
    assert words in first.text
    assert [e.entry for e in answer.evidence if e.id in first.cites and e.entry] == entries.split()
    assert ("The verdict is BROKEN" in answer.answer) != words.startswith("As of")
    again = asker.ask(question, answer.answer).answer
    assert (again.label, again.off_topic) == ("grounded", False)


@pytest.mark.parametrize(
    "question",
    [
        "What does John Doe own?",
        "What does John Wendt own?",
        "Who owns the water rights?",
        "Who owns the NE/4 of Section 22?",
    ],
)
def test_the_ledger_does_not_answer_a_question_that_it_only_half_understands(asker, question):
    assert asker.ask(question).answer.label == "no_answer"


@pytest.mark.parametrize(
    "question", ["How much did the 1991 mortgage secure?", "How much was Glen Aldine's mortgage?"]
)
def test_what_the_ledger_lacks_comes_from_the_row(asker, question):
    answer = asker.ask(question).answer
    assert (answer.basis, "$88,000" in answer.answer) == ("passages", True)


def test_a_share_across_a_gap_is_only_a_claim(job):
    job.add(FIRST, MARRIED)
    text = ask(job, "Who owns the land?", "job.title")["answer"]
    assert "Ida Pell claims 1/1" in text
    assert "Ida Pell owns" not in text
    assert "in suspense" in text.splitlines()[0]
    checked = ask(job, "Who owns the land?", "job.title", "--answer", "Ida Pell owns the land.")
    assert checked["label"] == "partly_grounded"
    assert "The verdict is BROKEN" in checked["notes"][0]


def test_under_a_hold_every_share_is_provisional(job):
    job.add(FIRST + "Grantor reserves 1/2 of 1/8 of the minerals.")
    answer = ask(job, "Who owns the minerals?", "job.title")
    *shares, verdict = answer["claims"]
    assert answer["label"] == "partly_grounded"
    assert [one["text"].startswith("Provisionally: ") for one in shares] == [True, True]
    assert verdict["text"].startswith("The verdict is HOLD")
    firm = "Mary Holt owns 15/16 of the minerals."
    assert ask(job, "Who owns it?", "job.title", "--answer", firm)["label"] == "partly_grounded"


def test_a_burden_that_a_predecessor_gave_is_not_passed_over(job):
    lease = "OGL,1955-01-03,Book 155 Page 1,Mary Holt,Acme Oil Co.,1/8 royalty"
    job.add(FIRST, "Mortgage,1954-01-03,Book 154 Page 1,Mary Holt,Pike Bank,", lease, SECOND)
    assert (
        "Not released on this tract: E2"
        in ask(job, "Any liens on Ida Pell?", "job.title")["answer"]
    )
    assert "Acme Oil" in ask(job, "Is Ida Pell's interest leased?", "job.title")["answer"]


def test_a_folder_of_deeds_is_cited_by_the_sentence(job):
    Path("deeds").mkdir()
    Path("deeds/one.txt").write_text(DEED, encoding="utf-8")
    answer = ask(job, "Who reserved the minerals?", "deeds")
    assert "Nora Vane" in answer["answer"]
    assert "reserves an undivided one-fourth" in answer["evidence"][0]["quote"]
    assert all(one["quote"] in DEED for one in answer["evidence"])
    assert ask(job, "How much did Mary Holt pay?", "deeds")["basis"] == "passages"


def test_each_tract_answers_under_its_name_unless_one_is_meant(job):
    Path("a.csv").write_text(runsheet(FIRST, header="Tract,Lot 1 Block 2 Elm Addition"))
    Path("b.csv").write_text(runsheet(FIRST, SECOND, header="Tract,Lot 9 Block 2 Oak Addition"))
    both = ask(job, "Who owns the land?", "a.csv b.csv")["answer"].splitlines()
    assert [line.split(" owns")[0] for line in both] == [
        "Lot 1 Block 2 Elm Addition: Mary Holt",
        "Lot 9 Block 2 Oak Addition: Ida Pell",
    ]
    assert len(ask(job, "Who owns Lot 9?", "a.csv b.csv")["claims"]) == 1
