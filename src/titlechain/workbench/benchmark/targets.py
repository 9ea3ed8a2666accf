"""The speed targets, each a ratio of two commands timed in the same run."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from msgspec import Struct

from titlechain.evidence.notices import TitlechainError
from titlechain.workbench.benchmark import bare_script
from titlechain.workbench.benchmark.certificates import certificate, long_certificate
from titlechain.workbench.benchmark.county import write_index
from titlechain.workbench.benchmark.timing import Timing, timed


class Scale(Struct, frozen=True):
    """`rows` and `entries` are the smaller sizes, each compared with ten times as many."""

    certificates: int
    rows: int
    entries: int
    repeats: int  # of commands that take under a minute together


FULL = Scale(certificates=5000, rows=100_000, entries=1000, repeats=3)
QUICK = Scale(certificates=500, rows=2000, entries=100, repeats=1)
_COLD_STARTS = 5
_LONG_ROUND_SECONDS = 60


class Figure(Struct, frozen=True, kw_only=True):
    """`value` is None where the system does not give it."""

    name: str
    what: str
    value: float | None
    unit: str = "times"
    at_most: float | None = None
    at_least: float | None = None
    met: bool | None
    seconds: tuple[float, ...] = ()
    cpu_seconds: tuple[float | None, ...] = ()
    note: str = ""


def figures(folder: Path, scale: Scale, tell: Callable[[str], None]) -> Iterator[Figure]:
    """Fails when a verdict is not the one that a record was built to have."""
    tell(f"Timing {scale.certificates:,} certificates")
    yield from _of_certificates(folder / "certificates", scale)
    tell(f"Timing one tract of {scale.entries:,} and of {scale.entries * 10:,} entries")
    yield _of_one_tract(folder, scale)
    tell(f"Timing an index of {scale.rows:,} and of {scale.rows * 10:,} rows")
    yield from _of_an_index(folder, scale)


def _of_certificates(folder: Path, scale: Scale) -> Iterator[Figure]:
    folder.mkdir()
    verdicts: Counter[str] = Counter()
    wrong = 0
    for number in range(scale.certificates):
        text, verdict = certificate(number)
        (folder / f"{number:05}.txt").write_text(text, encoding="utf-8")
        verdicts[verdict] += 1
        wrong += bare_script.examine(text)["verdict"] != verdict
    cold = [_examine(folder / "00000.txt"), ["-c", "import typer, rich.console"]]
    timed(cold[0])  # the first start compiles the source
    one, imports = _medians(cold, _COLD_STARTS * scale.repeats)
    what = 'One abstract from a cold start, against "import typer, rich.console"'
    yield _ratio("cold_start", what, one, imports, at_most=3)
    bare = ["-P", bare_script.__file__, str(folder)]
    commands = [_examine(folder), bare, _examine(folder, "--workers", "2")]
    ours, theirs, two = _medians(commands, scale.repeats)
    _check(verdicts, ours, two)
    count = scale.certificates
    what = f"{count:,} certificates to JSON, against a bare regex script"
    note = (
        f"{count / ours.seconds:,.0f} a second against {count / theirs.seconds:,.0f}. The script "
        f"reads no recital, and gets {wrong:,} verdicts wrong."
    )
    yield _ratio("certificates", what, ours, theirs, at_most=3, note=note)
    what = f"Two workers against one, on {count:,} certificates"
    yield _ratio("workers_certificates", what, ours, two, at_least=1.6)


def _of_one_tract(folder: Path, scale: Scale) -> Figure:
    paths = [folder / f"tract-{size}.txt" for size in (scale.entries * 10, scale.entries, 2)]
    for path in paths:
        path.write_text(long_certificate(int(path.stem.split("-")[1])), encoding="utf-8")
    # With --check, a verdict other than CLEAN fails the command.
    long, short, start = _medians([_examine(path, "--check") for path in paths], scale.repeats)
    note = ""
    if short.seconds > 1.5 * start.seconds:
        net = (long.seconds - start.seconds) / (short.seconds - start.seconds)
        note = f"{net:.1f} times without the {start.seconds:.2f} s of starting."
    what = f"{scale.entries * 10:,} entries in one tract against {scale.entries:,}"
    return _ratio("entries", what, long, short, at_most=12, note=note)


def _of_an_index(folder: Path, scale: Scale) -> Iterator[Figure]:
    small, large = folder / "small.csv", folder / "large.csv"
    verdicts = write_index(small, scale.rows)
    one, two = _medians([_examine(small), _examine(small, "--workers", "2")], scale.repeats)
    _check(verdicts, one, two)
    what = f"Two workers against one, on {scale.rows:,} rows"
    yield _ratio("workers_index", what, one, two, at_least=1.6)
    rows = scale.rows * 10
    verdicts = write_index(large, rows)
    many = timed(_examine(large))
    _check(verdicts, many)
    note = f"{rows / many.seconds:,.0f} rows a second."
    yield _ratio("rows", f"{rows:,} rows against {scale.rows:,}", many, one, at_most=12, note=note)
    peak = many.peak_bytes and round(many.peak_bytes / 1e9, 3)
    yield Figure(
        name="memory",
        what=f"Peak memory for {rows:,} rows",
        value=peak,
        unit="GB",
        at_most=2,
        met=None if peak is None else peak < 2,
        note=f"{one.peak_bytes / 1e9:.2f} GB for {scale.rows:,}." if one.peak_bytes else "",
    )


def _examine(path: Path, *options: str) -> list[str]:
    return ["-m", "titlechain", "examine", str(path), "--json", *options]


def _medians(commands: Sequence[Sequence[str]], repeats: int) -> list[Timing]:
    """The commands take turns, so that a busy spell slows each alike."""
    rounds = [[timed(command) for command in commands]]
    if sum(timing.seconds for timing in rounds[0]) < _LONG_ROUND_SECONDS:
        rounds += [[timed(command) for command in commands] for _ in range(repeats - 1)]
    each = zip(*rounds, strict=True)
    return [sorted(timings, key=lambda t: t.seconds)[len(rounds) // 2] for timings in each]


def _check(verdicts: Counter[str], *timings: Timing) -> None:
    wanted = f"Tracts: {verdicts['CLEAN']} CLEAN, {verdicts['BROKEN']} BROKEN, 0 HOLD."
    for timing in timings:
        if wanted not in timing.messages:
            cause = f'the records were built to give "{wanted}", and did not, which is a defect'
            raise TitlechainError("benchmark", cause, f"It said: {timing.messages.strip()[-500:]}")


def _ratio(
    name: str,
    what: str,
    above: Timing,
    below: Timing,
    at_most: float | None = None,
    at_least: float | None = None,
    note: str = "",
) -> Figure:
    value = above.seconds / below.seconds
    return Figure(
        name=name,
        what=what,
        value=round(value, 3),
        at_most=at_most,
        at_least=at_least,
        met=(at_least or 0) <= value <= (at_most or value),
        seconds=(round(above.seconds, 3), round(below.seconds, 3)),
        cpu_seconds=tuple(t.cpu_seconds and round(t.cpu_seconds, 3) for t in (above, below)),
        note=note,
    )
