"""Save clean files again as people do, and compare each result with the clean file's."""

import argparse
import csv
import io
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from unicodedata import normalize

from evals.saved import delimited, texts, workbooks
from evals.saved.runsheet import Runsheet
from titlechain import Examination, TitlechainError, examine

OUTCOMES = ("same", "noted", "held", "refused", "misread", "crashed")


def resaved(path: Path) -> Iterator[tuple[str, bytes]]:
    """Each way's name and its file. A way that changes nothing is left out."""
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".csv":
        sheet = Runsheet.of(list(csv.reader(io.StringIO(text))))
        unchanged = delimited.saved(sheet.rows)
        files = [(name, way(sheet)) for name, way in (delimited.WAYS | workbooks.WAYS).items()]
    else:
        unchanged = text.encode()
        files = [(name, way(text)) for name, way in texts.WAYS.items()]
    return ((name, content) for name, content in files if content != unchanged)


def facts(results: list[Examination]) -> dict[str, object]:
    def plain(name: str | None) -> str:
        return " ".join(normalize("NFC", name or "").casefold().split())

    return {
        "verdict": [one.verdict for one in results],
        "chain": [one.chain for one in results],
        "breaks": [[(b.break_type, b.to_instrument) for b in one.breaks] for one in results],
        "owners": [
            sorted((plain(o.party), o.estate, o.interest, o.net_acres) for o in one.owners)
            for one in results
        ],
        "liens": [[(e.entry, e.status) for e in one.encumbrances] for one in results],
        "revenue": [sorted((plain(r.party), r.interest) for r in one.revenue) for one in results],
        "dates": [[(e.executed_on, e.recorded_on) for e in one.entries] for one in results],
        "root": [one.root_assumed for one in results],
    }


def outcome(clean: list[Examination], path: Path, standard: str) -> tuple[str, str]:
    """One of OUTCOMES, and what a person would be told or what differs."""
    try:
        results = examine(path, standard=standard)
    except TitlechainError as error:
        return "refused", error.cause
    except Exception as error:
        return "crashed", repr(error)
    before, after = facts(clean), facts(results)
    if before == after:
        return "same", ""
    known = {(hold.code, hold.entry) for one in clean for hold in one.holds}
    if new := [h for one in results for h in one.holds if (h.code, h.entry) not in known]:
        return "held", f"{new[0].code}: {new[0].why}"
    told = [f.why for one in results for f in one.findings if f.code == "date_order"]
    if told and before["dates"] != after["dates"]:
        return "noted", told[0]
    name = next(name for name in before if before[name] != after[name])
    return "misread", f"{name}: {before[name]} became {after[name]}"


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.resaving", description=__doc__)
    parser.add_argument("files", type=Path, nargs="+", metavar="FILE", help="csv or txt")
    parser.add_argument("--standard", default="practice", help="default: %(default)s")
    parser.add_argument("--only", default="", help="the ways whose names hold one of these, a|b")
    parser.add_argument("--keep", type=Path, help="a folder for the files that differ")
    args = parser.parse_args(argv)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    examples: dict[tuple[str, str], str] = {}
    with TemporaryDirectory() as folder:
        for file in args.files:
            clean = examine(file, standard=args.standard)
            for way, content in resaved(file):
                if not any(part in way for part in args.only.split("|")):
                    continue
                path = Path(folder, file.name)
                path.write_bytes(content)
                found, detail = outcome(clean, path, args.standard)
                counts[way][found] += 1
                if found != "same":
                    examples.setdefault((way, found), f"{file.name}: {detail[:260]}")
                    if args.keep:
                        (args.keep / f"{way.replace(' ', '-')}.{file.name}").write_bytes(content)
    for (way, found), example in sorted(examples.items()):
        print(f"{way}: {found} {counts[way][found]}/{counts[way].total()}; {example}")
    total = sum(counts.values(), Counter[str]())
    print(f"{len(args.files)} files, {len(counts)} ways, {total.total()} copies:", end=" ")
    print(", ".join(f"{total[name]} {name}" for name in OUTCOMES))
    return 1 if total["misread"] or total["crashed"] else 0


if __name__ == "__main__":
    raise SystemExit(main())
