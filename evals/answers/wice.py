"""The checker's three labels against those of WiCE's annotators."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from statistics import mean

from evals.answers.running import asked, report
from evals.keys import Row

LABELS = {
    "supported": "grounded",
    "partially_supported": "partly_grounded",
    "not_supported": "ungrounded",
}


def score_wice(claims: Sequence[Row], folder: Path) -> None:
    lines = []
    for number, one in enumerate(claims):
        (folder / f"cited-{number}.txt").write_text("\n".join(one["evidence"]), encoding="utf-8")
        source = [f"cited-{number}.txt"]
        lines.append({"question": one["article"], "sources": source, "answer": one["claim"]})
    pairs = zip(claims, asked(lines, folder), strict=True)
    counts = Counter((LABELS[one["label"]], got["label"]) for one, got in pairs)
    names = list(LABELS.values())
    print(f"WiCE, {len(claims)} claims. Columns: {', '.join(names)}")
    for theirs, meant in LABELS.items():
        print(f"  {theirs:<20}", *(f"{counts[meant, ours]:>4}" for ours in names))

    def balanced(*groups: Sequence[str]) -> float:
        return mean(
            sum(counts[a, b] for a in group for b in group)
            / sum(counts[a, b] for a in group for b in names)
            for group in groups
        )

    print(f"  balanced accuracy, three ways: {balanced(*([name] for name in names)):.1%}")
    print(f"  supported against the rest: {balanced(names[:1], names[1:]):.1%}")
    moved = [line | {"sources": lines[n - 7]["sources"]} for n, line in enumerate(lines)]
    unrelated = [got["label"] == "grounded" for got in asked(moved, folder)]
    print(f"  not supported against the rest: {balanced(names[:2], names[2:]):.1%}")
    report("grounded in the source of another claim", unrelated)
