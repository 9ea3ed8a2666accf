"""Answers written elsewhere, true and altered."""

from contextlib import closing
from importlib.resources import files

import pytest
from answers.asking import ARTICLE, BEES, ask

from titlechain.answers.checking.verdicts import Text, check
from titlechain.workbench.answers.asking import Asker, Means

G, P, U = "grounded", "partly_grounded", "ungrounded"
OF_THE_ARTICLE = [
    (G, "The line was 42 miles long and crossed nine rivers."),
    (G, "The line crossed 9 rivers."),
    (G, "The railway opened in 1884 between Port Marrow and Oxley."),
    (G, "The company didn't carry passengers on Sundays."),
    (G, "The viaduct at Oxley was destroyed by a flood in 1947."),
    (G, "1. The line was 42 miles long\n2. Slate was the chief cargo"),
    (U, "The Tarn Valley Railway opened in\n85. "),
    (U, "The line was 24 miles long and crossed nine rivers."),
    (U, "The Tarn Valley Railway opened in 1923 between Oxley and Port Marrow."),
    (U, "A flood destroyed the viaduct at Oxley in April 1947."),
    (U, "The company did carry passengers on Sundays."),
    (U, "Slate was not the chief cargo until the quarries closed."),
    (U, "In 1923 Walter Finch defeated Edwin Croft in the vote for chairman of the company."),
    (U, "A queen may lay 2,000 eggs a day in spring."),
    (P, "The line was 42 miles long. A queen may lay 2,000 eggs a day."),
    (P, "The line was 42 miles long and crossed nine rivers on iron bridges made in Glasgow."),
]
OF_THE_RUNSHEET = [
    (G, "Ezra Wendt conveyed the land to Nils Ostrom on October 4, 1921."),
    (G, "Nils Ostrom bought the land from Ezra Wendt by warranty deed."),
    (G, "Ezra Wendt reserved one-half of the minerals."),
    (G, "June Wendt leased to Caprock Energy for a 3/16 royalty."),
    (U, "Nils Ostrom conveyed the land to Ezra Wendt on October 4, 1921."),
    (U, "The land was conveyed by Nils Ostrom to Ezra Wendt."),
    (U, "Ezra Wendt bought the land from Nils Ostrom in 1921."),
    (U, "Nils Ostrom reserved one-half of the minerals."),
    (U, "Ezra Wendt reserved one-fourth of the minerals."),
    (U, "Ezra Wendt conveyed the land to Nils Ostrom on October 6, 1921."),
    (U, "June Wendt leased to Caprock Energy for a 1/5 royalty."),
    (U, "Nils Ostrom conveyed the land to Glen Aldine."),
    (P, "Glen Aldine conveyed the land to First Bank of Larkspur."),
    (G, "June Wendt owns an undivided one-eighth mineral interest."),
    (U, "June Wendt owns 1/4 of the minerals."),
    (U, "Nils Ostrom owns 1/2 of the minerals."),
    (P, "June Wendt owns the minerals."),
    (P, "Hattie Sayre owns 1/12 of the minerals."),
    (P, "Tallgrass Minerals owns 1/12 of the minerals."),
]


@pytest.fixture(scope="module")
def checked(tmp_path_factory):
    article = tmp_path_factory.mktemp("checked") / "railway.txt"
    article.write_text(ARTICLE, encoding="utf-8")
    runsheet = files("titlechain") / "examples/cedar-draw.csv"
    with (
        closing(Asker([article], Means(print))) as a,
        closing(Asker([runsheet], Means(print))) as b,
    ):
        yield lambda where, *asked: {"article": a, "runsheet": b}[where].ask(*asked).answer


@pytest.mark.parametrize(("label", "text"), OF_THE_ARTICLE)
def test_claims_about_an_article(checked, label, text):
    answer = checked("article", "What is known of the railway?", text)
    assert (answer.label, answer.answer) == (label, text), answer.claims


@pytest.mark.parametrize(("label", "text"), OF_THE_RUNSHEET)
def test_claims_about_a_runsheet(checked, label, text):
    answer = checked("runsheet", "Who owns the minerals?", text)
    assert answer.label == label, answer.claims


@pytest.mark.parametrize(("label", "cites"), [(G, "S1"), (U, "S2"), (G, "S2, S1"), (U, "S99")])
def test_a_claim_is_held_to_the_passage_that_it_cites(checked, label, cites):
    text = f"Ezra Wendt reserved one-half of the minerals [{cites}]."
    assert checked("runsheet", "Who reserved the minerals?", text).label == label


@pytest.mark.parametrize(
    ("label", "name"), [(G, "Ezra Wendt"), (U, "Nils Ostrom"), (P, "Glen Aldine")]
)
def test_a_name_alone_is_held_to_the_question(checked, label, name):
    assert checked("runsheet", "Who reserved the minerals?", name).label == label


def test_a_number_cannot_be_borrowed_from_its_neighbour():
    passage = "The crew laid track for 4 - 7 weeks in every year of the works, and then went home."
    assert check(passage.replace("4", "7"), [Text(passage, passage)]).label == U


def test_no_stretch_of_a_source_is_demoted(checked):
    words = ARTICLE.partition("\n\n")[2].split("\n\n")[0].split()
    for start in range(0, len(words) - 12, 3):
        assert checked("article", "", " ".join(words[start : start + 12])).label == G


@pytest.mark.parametrize(
    ("text", "off_topic"),
    [("Hester Bloom", False), ("It was Hester Bloom.", False), (BEES.split(". ")[0], True)],
)
def test_an_answer_that_leaves_the_question_is_flagged(job, notes, text, off_topic):
    question = "Who was the engineer of the railway?"
    answer = ask(job, question, "notes", "--answer", text, "--check", exits=int(off_topic))
    assert (answer["label"], answer["off_topic"]) == (G, off_topic)
