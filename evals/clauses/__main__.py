"""Train the clause verifier, or score it and the extractor."""

import argparse
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import msgspec

from evals.clauses import matching
from evals.clauses.examples import claim_from, of_passages, of_regulations, rows_in, split_of
from evals.clauses.fitting import fitted
from evals.clauses.verdicts import verifier_report
from titlechain.clauses import verifier
from titlechain.clauses.results import FileClauses
from titlechain.clauses.verifier.claim import Claim
from titlechain.clauses.verifier.scoring import Verdict, shipped_model
from titlechain.intake.opening import source_from_text
from titlechain.intake.parsing import load_parser
from titlechain.workbench.clauses.reading import clauses_in

_HERE = Path(__file__).parent


def train(path: Path, misses: bool) -> Iterator[str]:
    """Fit on cfr_sections.jsonl and passages.jsonl, write weights.json, score the held-out part."""
    parse, splits = load_parser(print), {"training": [], "reserved": [], "held out": []}
    for example in (*of_regulations(path, parse), *of_passages(_HERE / "passages.jsonl", parse)):
        splits[split_of(example.group)].append(example)
    model = fitted(splits["training"], splits["reserved"])
    weights = msgspec.json.format(msgspec.json.encode(model)) + b"\n"
    Path(verifier.__file__).with_name("weights.json").write_bytes(weights)
    yield ", ".join(f"{len(examples)} {name}" for name, examples in splits.items())
    # Misses are for mending, so they never come from the held-out part.
    yield from verifier_report(splits["training" if misses else "held out"], model, misses)


def passages(path: Path, misses: bool) -> Iterator[str]:
    """Score both on labelled passages in the form of passages.jsonl."""
    right, verdicts = Counter(), Counter()
    for row in rows_in(path):
        result, gold = _read(row["text"]), list(map(claim_from, row["triples"]))
        found = _claims(result)
        for one in gold:
            right[is_whole := any(matching.whole(one, other) for other in found)] += 1
            if misses and not is_whole:
                shown = (" | ".join(claim.parts) for claim in (one, *found))
                yield "\n    ".join((f"not whole: {row['text']}", *shown))
        for claim, triple in zip(found, result.triples, strict=True):
            labelled = any(matching.whole(one, claim) for one in gold)
            verdicts[labelled, triple.verdict is Verdict.PASS] += 1
    yield f"whole: {right[True]}/{right.total()} ({right[True] / right.total():.1%})"
    for labelled, name in ((True, "match a label"), (False, "match none")):
        passing, others = verdicts[labelled, True], verdicts[labelled, False]
        yield f"our triples that {name}: {passing + others}, of which {passing} pass"
    examples = list(of_passages(path, load_parser(print), by_rule_too=False))
    yield from verifier_report(examples, shipped_model(), misses)


def carb(path: Path, _: bool) -> Iterator[str]:
    """Score the extractor on carb.jsonl. Qualifiers are further arguments."""
    precision = recall = golds = founds = 0
    for row in rows_in(path):
        gold = [(one["predicate"], *one["args"]) for one in row["tuples"]]
        found = [(c.predicate, c.subject, *c.parts[2:]) for c in _claims(_read(row["sentence"]))]
        sums = matching.carb_scores(gold, found)
        precision, recall = precision + sums[0], recall + sums[1]
        golds, founds = golds + len(gold), founds + len(found)
    precision, recall = precision / founds, recall / golds
    score = 2 * precision * recall / (precision + recall)
    yield f"precision {precision:.3f}, recall {recall:.3f}, F1 {score:.3f}"


def regulations(path: Path, misses: bool) -> Iterator[str]:
    """Coverage and speed on cfr_sections.jsonl, and F1 on the sections in regulations.jsonl."""
    texts = {row["id"]: row["text"] for row in rows_in(path)}
    load_parser(print)
    start = time.process_time()
    results = {name: _read(text) for name, text in texts.items()}
    seconds, words = time.process_time() - start, sum(len(one.split()) for one in texts.values())
    yield f"{len(texts)} sections, {words} words, {words / seconds:.0f} a second"
    rows = [row for result in results.values() for row in result.checklist]
    for how, count in Counter(row.covered_as or row.why for row in rows).most_common():
        yield f"{count}/{len(rows)} ({count / len(rows):.1%}) {how}"
    if misses:
        yield from (f"{r.predicate}, {r.subject}: {r.why}: {r.sentence}" for r in rows if r.why)
    yield str(Counter(one.verdict.value for result in results.values() for one in result.triples))
    labelled = [
        ([_at(texts[row["id"]], one) for one in row["triples"]], _claims(results[row["id"]]))
        for row in rows_in(_HERE / "regulations.jsonl")
    ]
    yield f"surface: {matching.f1(labelled, matching.on_the_surface)}"
    yield f"qualified: {matching.f1(labelled, matching.whole)}"


def _at(text: str, parts: list[list[list[int]]]) -> Claim:
    """Labels hold offsets, and none of the regulations' words."""
    said = [" ".join(text[start:end] for start, end in part) for part in parts]
    return Claim(*said[:3], tuple(said[3:]))


def _read(text: str) -> FileClauses:
    return clauses_in(source_from_text(text, "text"), load_parser(print)).result


def _claims(result: FileClauses) -> list[Claim]:
    return [Claim(t.subject, t.predicate, t.target, tuple(t.qualifiers)) for t in result.triples]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m evals.clauses", description=__doc__)
    commands = parser.add_subparsers(required=True)
    for run in (train, passages, carb, regulations):
        command = commands.add_parser(run.__name__, help=run.__doc__)
        command.add_argument("path", type=Path, metavar="FILE")
        command.add_argument("--misses", action="store_true", help="list what is not right")
        command.set_defaults(run=run)
    args = parser.parse_args()
    print(*args.run(args.path, args.misses), sep="\n")


if __name__ == "__main__":
    main()
