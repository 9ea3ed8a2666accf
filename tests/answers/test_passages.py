"""Questions that the ledger cannot answer, the index behind them, and batches."""

import json
import os
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from answers.asking import ARTICLE, ask, objects

from titlechain.workbench.answers import reranking, shards
from titlechain.workbench.answers.asking import Asker, Means

ENGINEER = "Who was the engineer of the railway?"


@pytest.fixture(autouse=True)
def home(job, notes, monkeypatch):
    monkeypatch.setenv("TITLECHAIN_HOME", str(job.folder / "home"))


@pytest.mark.parametrize(
    ("question", "words"),
    [
        (ENGINEER, "Hester Bloom"),
        ("When was the viaduct destroyed?", "March 1947"),
        ("How many eggs does a queen lay?", "2,000"),
        ('What "calms" a colony* NEAR(smoke) OR -frames?', "smoke"),
    ],
)
def test_the_best_passage_comes_first_and_every_quotation_is_verbatim(job, question, words):
    answer = ask(job, question, "notes")
    assert (answer["label"], answer["basis"]) == ("grounded", "passages")
    assert words in answer["evidence"][0]["quote"]
    for one in answer["evidence"]:
        assert one["quote"] in Path(one["file"]).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "question", ["What is the capital of Peru?", "Who owns the minerals?", "?"]
)
def test_nothing_answers(job, question):
    answer = ask(job, question, "notes")
    assert (answer["label"], answer["answer"], answer["evidence"]) == ("no_answer", "", [])
    ask(job, question, "notes", "--check", exits=1)


def test_only_a_changed_file_is_indexed_again(job, notes, monkeypatch):
    cut, chunks_of = [], shards.chunks_of
    monkeypatch.setattr(shards, "chunks_of", lambda s: cut.append(s.file) or chunks_of(s))
    first = ask(job, ENGINEER, "notes")
    assert ask(job, ENGINEER, "notes") == first
    assert len(cut) == 2
    railway = notes / "railway.txt"
    before = railway.stat()
    railway.write_text(ARTICLE.replace("Bloom", "Bloop"), encoding="utf-8")
    os.utime(railway, ns=(before.st_atime_ns, before.st_mtime_ns))
    second = ask(job, ENGINEER, "notes")
    assert (len(cut), "Bloop" in second["answer"], second["key"] != first["key"]) == (3, True, True)
    railway.unlink()
    assert ask(job, ENGINEER, "notes")["label"] == "no_answer"


def test_shards_and_paths_change_neither_the_answer_nor_its_key(job, notes):
    whole = ask(job, ENGINEER, "notes")
    notes.rename("moved")
    apart = ask(job, ENGINEER, "moved/railway.txt moved/bees.txt")
    assert (apart["key"], apart["answer"]) == (whole["key"], whole["answer"])
    assert len(list(Path("home/index").iterdir())) == 3


@pytest.mark.parametrize("damage", ["file", "passage"])
def test_a_damaged_index_is_built_again(job, damage):
    first = ask(job, ENGINEER, "notes")
    [shard] = Path("home/index").iterdir()
    if damage == "file":
        shard.write_bytes(b"not a database" * 100)
    else:
        with closing(sqlite3.connect(shard)) as database, database:
            database.execute("UPDATE chunks SET content = x'00'")
    assert ask(job, ENGINEER, "notes") == first


def test_it_answers_where_no_index_can_be_kept(job):
    Path("home").write_text("a file")
    printed = job.run(f"ask '{ENGINEER}' notes")
    assert "Hester Bloom" in printed
    assert "the index cannot be kept" in printed


def test_an_unreadable_file_is_named_and_the_rest_are_searched(job, notes):
    (notes / "blob.bin").write_bytes(bytes(range(256)) * 9)
    answer = ask(job, ENGINEER, "notes", exits=2)
    assert "Hester Bloom" in answer["answer"]
    assert answer["notes"][0].startswith("blob.bin could not be read")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("ask Who", "a question and at least one path"),
        ("ask ' ' notes", "the question is empty"),
        ("ask Who missing.txt", "no such file"),
        ("ask Who missing.title", "no such file"),
        ("ask Who notes --answer ...", "the answer to check is empty"),
        ("ask Who notes --proof notes/bees.txt", "would be replaced"),
        ("ask Who notes --reranker notes", "reranker"),
        ("ask --batch notes/bees.txt", "line 1: it was not understood"),
        ("ask --batch x --proof y", "for one question"),
    ],
)
def test_a_wrong_call_says_what_to_do(job, line, message):
    assert message in job.run(line, exits=2)


def test_a_batch_gives_one_object_for_each_line_even_a_bad_one(job):
    lines = [
        {"question": ENGINEER, "sources": ["notes"], "id": 7},
        {"question": ENGINEER, "sources": ["gone"]},
        {"question": ENGINEER, "sources": 3},
        {"question": ENGINEER, "sources": ["a\0b"]},
        {"question": ENGINEER, "sources": "notes", "answer": "Its engineer was Walter Finch."},
    ]
    Path("q.jsonl").write_text("\r\n\r\n".join(map(json.dumps, lines)), encoding="utf-8-sig")
    got = objects(job.run("ask --batch q.jsonl --json", exits=2))
    assert [one["label"] for one in got] == ["grounded", *["no_answer"] * 3, "ungrounded"]
    assert (got[0]["id"], "q.jsonl, line 3: gone" in got[1]["error"]) == (7, True)


class Backwards:
    identity = "backwards"

    def scores(self, question, passages):
        return list(range(len(passages)))


@pytest.mark.parametrize(
    ("question", "given"),
    [
        ("What happened at Oxley?", None),
        ("Is Oxley the capital of Peru?", None),
        (ENGINEER, "Bloom"),
    ],
)
def test_a_reranker_changes_the_order_and_never_a_label(notes, question, given):
    answers = []
    for reranker in (None, Backwards()):
        with closing(Asker([notes], Means(print, reranker=reranker))) as asker:
            answers.append(asker.ask(question, given).answer)
    plain, reranked = answers
    assert plain.label == reranked.label
    assert (plain.evidence != reranked.evidence) == (question == "What happened at Oxley?")


def test_a_reranker_cuts_words_as_bert_does():
    vocabulary = {"[UNK]": 0, "grant": 1, "##or": 2, "##o": 3, "cafe": 4, ",": 5}
    assert reranking.word_pieces("Grantor, CAFÉ grantee", vocabulary) == [1, 2, 5, 4, 0]
