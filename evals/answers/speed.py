"""Index and query invented passages: python -m evals.answers.speed 100000"""

import argparse
import json
import os
import random
import resource
import subprocess
import sys
import time
from itertools import accumulate, pairwise, product
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

_PASSAGES_A_FILE = 200
_FILES_A_FOLDER = 1250
_QUESTIONS = 200
_SYLLABLES = [a + b for a, b in product("bdfgklmnprtvz", "aiou")]


def write_corpus(folder: Path, passages: int) -> tuple[list[str], list[tuple[str, str]]]:
    """Three sentences of 20 words each, drawn by Zipf's law. Returns the shards and questions."""
    chance = random.Random(8)
    invented = ["".join(parts) for parts in product(_SYLLABLES, repeat=3)]
    chance.shuffle(invented)
    words = ["the", "of", "and", "to", "in", "a", "is", "that", "for", "it", *invented]
    weights = list(accumulate(1 / rank for rank in range(1, len(words) + 1)))
    files = passages // _PASSAGES_A_FILE
    asked = set(chance.sample(range(files), min(_QUESTIONS, files)))
    questions = []
    for number in range(files):
        drawn = chance.choices(words, cum_weights=weights, k=60 * _PASSAGES_A_FILE)
        sentences = [
            f"{' '.join(drawn[n : n + 20]).capitalize()}." for n in range(0, len(drawn), 20)
        ]
        path = folder / f"shard-{number // _FILES_A_FOLDER}" / f"{number}.txt"
        path.parent.mkdir(exist_ok=True)
        paragraphs = (" ".join(sentences[n : n + 3]) for n in range(0, len(sentences), 3))
        path.write_text("\n\n".join(paragraphs), encoding="utf-8")
        if number in asked:
            sentence = chance.choice(sentences)
            some = chance.sample(sentence[:-1].lower().split(), 8)
            questions.append((f"What {' '.join(some)}?", sentence))
    return sorted(path.name for path in folder.glob("shard-*")), questions


def _timed(folder: Path, *arguments: str) -> tuple[float, list[tuple[float, str]]]:
    """The whole run, and each line with the time at which it came."""
    command = [sys.executable, "-u", "-m", "titlechain", "ask", *arguments, "--json"]
    start = time.perf_counter()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as run:
        lines = [(time.perf_counter(), line) for line in run.stdout]
    if run.returncode:
        sys.exit(f"titlechain exited with {run.returncode}")
    return time.perf_counter() - start, lines


def _megabytes(paths) -> float:
    return sum(path.stat().st_size for path in paths) / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("passages", type=int)
    passages = parser.parse_args().passages
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        os.environ["TITLECHAIN_HOME"] = str(folder / "home")
        shards, questions = write_corpus(folder, passages)
        print(f"{passages:,} passages, {len(shards)} shards, ", end="")
        print(f"{_megabytes(folder.glob('shard-*/*')):.0f} MB of text")
        one = (questions[0][0], *shards)
        seconds = _timed(folder, *one)[0]
        usage = resource.getrusage(resource.RUSAGE_CHILDREN)
        print(
            f"index: {seconds:.0f} s ({usage.ru_utime + usage.ru_stime:.0f} s of processor), ",
            end="",
        )
        print(f"{_megabytes(folder.glob('home/index/*')):.0f} MB", flush=True)
        _timed(folder, *one)  # notes the times of files that were too new to be trusted
        print(f"one question, start to finish: {_timed(folder, *one)[0]:.2f} s")
        with (folder / shards[0] / "0.txt").open("a", encoding="utf-8") as file:
            file.write("\n\nOne more passage.")
        print(f"the same, after one file changed: {_timed(folder, *one)[0]:.2f} s")
        batch = (json.dumps({"question": text, "sources": shards}) for text, _ in questions)
        (folder / "batch.jsonl").write_text("\n".join(batch), encoding="utf-8")
        times, lines = zip(*_timed(folder, "--batch", "batch.jsonl")[1], strict=True)
        each = [1000 * (b - a) for a, b in pairwise(times)]
        print(f"in a batch: median {median(each):.0f} ms, 95th {quantiles(each, n=20)[-1]:.0f} ms")
        found = sum(
            any(sentence in one["quote"] for one in json.loads(line)["evidence"][:3])
            for (_, sentence), line in zip(questions, lines, strict=True)
        )
        print(f"the sentence asked about was in the first three: {found} of {len(questions)}")
        peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
        print(f"peak memory: {peak / (1e6 if sys.platform == 'darwin' else 1e3):.0f} MB")


if __name__ == "__main__":
    main()
