"""Feed the readers jumbled and endlessly repeated title wording, and list crashes and stalls."""

import argparse
import csv
import io
import time
from collections.abc import Callable, Iterator, Sequence
from random import Random

from titlechain import TitlechainError, examine_text, to_json

LONGEST_FIELD = 19_000  # just under the product's limit for a line or a cell
SLOW_SECONDS = 2
PIECES = tuple(
    """
    a|A|A.|Ann|Ann Lee|Bo Roe|LEE, ANN|Mrs.|Esq.|Jr.|Sr|III|V|Mc|de la|The|Inc.|L.P.|Trust|Oil Co.
    Trustee of|u/a/d|Estate of|heirs of|by|her guardian|executor|Sheriff|et al.|et ux|and wife
    as joint tenants|for life|remainder to|individually and|a/k/a|née|formerly|same person as|is
    not|and|&|or|to|from|of|the|in|all|each|his|only|0|1|00|8|99999999999999999999|1.|.5|1,|1e9|²|٣
    ½|⅓|1/2|1/0|0/0|0/1|3/2|1/8|1 1/2|1/|%|1%|0%|150%|x|+|-|one|zero|half|one-half|third|hundred
    thousand|twenty-|zeroth|percent|undivided|10 acres|0 acres|net acres|NMA|minerals|surface
    royalty|ORRI|reserving|except|less and except|subject to|conveys|grantor's interest|dated
    recorded|acknowledged|May|May 1, 1990|Feb 30, 1950|0/0/00|13/13/13|9/9/|1950|0000|9999|31st day
    nineteen hundred|instant|Book|Book 1, Page 2|Vol. 0|Pg.|No.|Doc. #|12/345|E1|entry 2|N/2|NE|NE/4
    S½|Lot 1|Lots 1-9|Lots 9-1|Lot 0|Block|Sec 1|Sec 99|T1N|R2W|1-2N-3W|Addition|Survey|A-12|north
    feet|deed|Warranty Deed|Mortgage|Release|Will|lease|years|died|leaving|survived by|children|son
    predeceased|devises|the rest|Grantor:|Dated:|Remarks:|(|)|[|"|'|.|,|;|:|/|_|?|~|$|#|é|İ|ß|�
    """.replace("\n    ", "|")
    .strip("|")
    .split("|")
)
KINDS = (
    *("Warranty Deed", "Mineral Deed", "Correction Deed", "Affidavit of Heirship", "Will"),
    *("Oil and Gas Lease", "Assignment of Lease", "Sheriff's Deed", "Partition Deed", "Release"),
)
_ROW = {
    "Type": "Warranty Deed",
    "Grantor": "Ann Lee",
    "Grantee": "Bo Roe",
    "Date": "5/3/1950",
    "Reference": "Book 1, Page 2",
    "Interest": "",
    "Legal": "",
    "Remarks": "",
}
_FIRST = "Deed from Cy Poe to Ann Lee, dated May 3, 1940."


def as_table(cells: dict[str, str]) -> str:
    text = io.StringIO()
    earlier = _ROW | {
        "Grantor": "Cy Poe",
        "Grantee": "Ann Lee",
        "Date": "5/3/1940",
        "Reference": "",
    }
    csv.writer(text).writerows([_ROW, earlier.values(), (_ROW | cells).values()])
    return text.getvalue()


def _labelled(words: str, kind: str) -> str:
    fields = f"Instrument: {kind}\nGrantor: Ann Lee\nGrantee: Bo Roe"
    return f"No. 1\n{_FIRST}\n\nNo. 2\n{fields}\n{words}\n"


def _cell(heading: str) -> Callable[[str, str], str]:
    return lambda words, kind: as_table({"Type": kind, heading: words})


PLACES: dict[str, Callable[[str, str], str]] = {
    **{heading: _cell(heading) for heading in _ROW},
    "labelled": _labelled,
    "prose": lambda words, kind: f"1. {_FIRST}\n\n2. {kind} from Ann Lee to {words}\n",
    "paragraph": lambda words, kind: f"{_FIRST}\n\n{words}\n",
    "tract": lambda words, kind: f"Tract: {words}\n\n1. {_FIRST}\n",
    "opening": lambda words, kind: f"Record begins with: {words}\n\n1. {_FIRST}\n",
}


def jumbled(seed: int, count: int) -> Iterator[tuple[str, str, str]]:
    """A place, the words to put there, and the kind of instrument."""
    rng = Random(seed)
    for _ in range(count):
        pieces = rng.choices(rng.sample(PIECES, rng.randint(2, 9)), k=rng.randint(1, 9))
        words = "".join(piece + rng.choice((" ", " ", " ", " ", "", ", ")) for piece in pieces)
        yield rng.choice([*PLACES, "Remarks", "Remarks"]), words.strip(), rng.choice(KINDS)


def repeated(seed: int, count: int) -> Iterator[tuple[str, str, str]]:
    rng = Random(seed)
    for _ in range(count):
        unit = " ".join(rng.sample(PIECES, rng.randint(1, 2))) + rng.choice((" ", " ", "", ", "))
        yield rng.choice(list(PLACES)), unit * (LONGEST_FIELD // len(unit)), rng.choice(KINDS)


def crash_on(text: str) -> Exception | None:
    try:
        for examination in examine_text(text):
            to_json(examination)
    except TitlechainError:
        return None
    except Exception as error:
        return error
    return None


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.fuzz", description=__doc__)
    parser.add_argument("--seed", type=int, default=1, metavar="N")
    parser.add_argument("--jumbled", type=int, default=20_000, metavar="N")
    parser.add_argument("--repeated", type=int, default=1_000, metavar="N")
    args = parser.parse_args(argv)
    crashes, stalls, slowest = 0, 0, 0.0
    for place, words, kind in (
        *jumbled(args.seed, args.jumbled),
        *repeated(args.seed, args.repeated),
    ):
        started = time.process_time()
        error = crash_on(PLACES[place](words, kind))
        seconds = time.process_time() - started
        crashes, stalls = crashes + bool(error), stalls + (seconds > SLOW_SECONDS)
        slowest = max(slowest, seconds)
        if error or seconds > SLOW_SECONDS:
            outcome = repr(error)[:80] if error else f"{seconds:.1f} s"
            print(f"{outcome}: {place}, {kind}: {words[:120]!r}", flush=True)
    print(f"{crashes} crashes; {stalls} over {SLOW_SECONDS} s; the slowest took {slowest:.1f} s")
    return 1 if crashes or stalls else 0


if __name__ == "__main__":
    raise SystemExit(main())
