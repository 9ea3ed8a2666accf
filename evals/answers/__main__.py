"""Score `ask` on SQuAD 2.0 and WiCE: python -m evals.answers DATA --part held-back"""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

from evals.answers import squad, wice
from evals.answers.running import read_lines

# Every other article, and every other claim.
PARTS = {"tuning": slice(0, None, 2), "held-back": slice(1, None, 2), "all": slice(None)}
SCORES = ("retrieval", "checker", "wice")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "data", type=Path, help="has squad2_docs.jsonl, squad2_questions.jsonl and wice.jsonl"
    )
    parser.add_argument("--part", choices=PARTS, default="held-back")
    parser.add_argument("--only", choices=SCORES, nargs="+", default=SCORES)
    parser.add_argument("--reranker", type=Path)
    parser.add_argument("--every", type=int, default=1, help="ask only every Nth question")
    given = parser.parse_args()
    part = PARTS[given.part]
    articles = read_lines(given.data / "squad2_docs.jsonl")
    chosen = {one["doc"] for one in articles[part]}
    questions = [q for q in read_lines(given.data / "squad2_questions.jsonl") if q["doc"] in chosen]
    questions = questions[:: given.every]
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["TITLECHAIN_HOME"] = str(folder / "home")
        texts = squad.write_articles(articles, folder)
        if "retrieval" in given.only:
            options = ["--reranker", str(given.reranker.resolve())] if given.reranker else []
            squad.score_retrieval(questions, texts, folder, *options)
        if "checker" in given.only:
            squad.score_checker(questions, articles, texts, folder)
        if "wice" in given.only:
            wice.score_wice(read_lines(given.data / "wice.jsonl")[part], folder)


if __name__ == "__main__":
    main()
