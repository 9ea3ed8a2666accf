"""Retrieval on SQuAD 2.0, and the checker on answers made from its sentences."""

import random
import re
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import median

from evals.answers.running import asked, report
from evals.keys import Row

_SENTENCE_END = re.compile(r"(?<=[a-z\d)]{2}[.?!]) (?=[A-Z])")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][a-z]+(?: [A-Z][a-z]+)*")
_CHECKED = 450


def write_articles(articles: Sequence[Row], folder: Path) -> dict[str, str]:
    (folder / "articles").mkdir()
    texts = {one["doc"]: "\n\n".join(one["paragraphs"]) + "\n" for one in articles}
    for name, text in texts.items():
        (folder / _path(name)).write_text(text, encoding="utf-8")
    return texts


def _path(article: str) -> str:
    return f"articles/{re.sub(r'[^A-Za-z0-9]', '_', article)}.txt"


def score_retrieval(
    questions: Sequence[Row], texts: dict[str, str], folder: Path, *options: str
) -> None:
    lines = [{"question": one["question"], "sources": ["articles"]} for one in questions]
    pairs = list(zip(questions, asked(lines, folder, *options), strict=True))
    answerable = [(one, got) for one, got in pairs if one["answerable"]]
    print(f"Retrieval, from a folder of {len(texts)} articles")
    for first in (1, 3):
        found = [
            any(answer in e["quote"] for answer in one["answers"] for e in got["evidence"][:first])
            for one, got in answerable
        ]
        report(f"answer within the first {first}", found)
    quotes = [e for _, got in pairs for e in got["evidence"]]
    files = {_path(name): text for name, text in texts.items()}
    report("quotations verbatim", [e["quote"] in files[Path(e["file"]).as_posix()] for e in quotes])
    lengths = [len(e["quote"]) for e in quotes]
    print(f"  characters in a quotation: median {median(lengths):.0f}, longest {max(lengths)}")
    report("claims that cite", [c["cites"] for _, got in pairs for c in got["claims"]])
    report("no_answer, answerable", [got["label"] == "no_answer" for _, got in answerable])
    false_premises = [got["label"] == "no_answer" for one, got in pairs if not one["answerable"]]
    report("no_answer, unanswerable by design", false_premises)
    chance = random.Random(1)
    lines = [
        {"question": one["question"], "sources": [_path(_another(one["doc"], texts, chance))]}
        for one, _ in answerable
    ]
    report("no_answer, wrong article", [a["label"] == "no_answer" for a in asked(lines, folder)])


def _another(article: str, texts: dict[str, str], chance: random.Random) -> str:
    return chance.choice([name for name in texts if name != article])


def changed_number(text: str) -> str:
    return re.sub(r"(?<![\w.,])\d+\b", lambda found: str(int(found[0]) + 3), text, count=1)


def negated(text: str) -> str:
    if " not " in text:
        return text.replace(" not ", " ", 1)
    return re.sub(r" (was|were|is|are|can|would) ", r" \1 not ", text, count=1)


def swapped_names(text: str) -> str:
    found = list(_NAME.finditer(text))
    if len(found) < 2:
        return text
    a, b = found[0], found[-1]
    between = text[a.end() : b.start()]
    if not re.search(r"[a-z]{3}", re.sub(r"\band\b|[A-Z]\w*", "", between)):
        return text  # members of one list
    return text[: a.start()] + b[0] + between + a[0] + text[b.end() :]


def score_checker(
    questions: Sequence[Row], articles: Sequence[Row], texts: dict[str, str], folder: Path
) -> None:
    chance = random.Random(2)
    paragraphs = {one["doc"]: one["paragraphs"] for one in articles}
    cases = []
    for one in (one for one in questions if one["answerable"]):
        sentences = _SENTENCE_END.split(paragraphs[one["doc"]][one["paragraph"]])
        if sentence := next((s for s in sentences if one["answers"][0] in s), None):
            cases.append(one | {"sentence": sentence})
    cases = chance.sample(cases, min(_CHECKED, len(cases)))

    def checked(
        answer: Callable[[Row], str], article: Callable[[Row], str] = lambda one: one["doc"]
    ) -> list[Row]:
        lines = [
            {"question": one["question"], "sources": [_path(article(one))], "answer": text}
            for one in cases
            if any(map(str.isalnum, text := answer(one)))
        ]
        return asked(lines, folder)

    def altered(change: Callable[[str], str]) -> Callable[[Row], str]:
        return lambda one: (text := change(one["sentence"])) * (text not in texts[one["doc"]])

    def elsewhere(one: Row, article: str) -> str:
        own = (one["doc"], one["paragraph"])
        others = [p for n, p in enumerate(paragraphs[article]) if (article, n) != own]
        return chance.choice(_SENTENCE_END.split(chance.choice(others)))

    print("The checker")
    faithful = checked(lambda one: one["sentence"])
    report("faithful quotations demoted", [a["label"] != "grounded" for a in faithful])
    report("grounded claims that cite", [c["cites"] for a in faithful for c in a["claims"]])
    unrelated = checked(lambda o: o["sentence"], lambda o: _another(o["doc"], texts, chance))
    report("grounded in an unrelated source", [a["label"] == "grounded" for a in unrelated])
    report("partly grounded in one", [a["label"] == "partly_grounded" for a in unrelated])
    for change in (changed_number, negated, swapped_names):
        passed = [a["label"] == "grounded" for a in checked(altered(change))]
        report(f"grounded though {change.__name__.replace('_', ' ')}", passed)
    short = checked(lambda one: one["answers"][0])
    report("short right answers grounded", [a["label"] == "grounded" for a in short])
    print("Off topic")
    report("false alarms, the answering sentence", [a["off_topic"] for a in faithful])
    report("false alarms, the short answer", [a["off_topic"] for a in short])
    near = checked(lambda one: elsewhere(one, one["doc"]))
    report("caught, another paragraph", [a["off_topic"] for a in near])
    far = checked(lambda one: elsewhere(one, _another(one["doc"], texts, chance)))
    report("caught, another article", [a["off_topic"] for a in far])
