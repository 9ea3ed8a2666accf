"""The `benchmark` command."""

from typing import TYPE_CHECKING, Annotated

import typer

from titlechain.cli.options import Json, errors_reported
from titlechain.cli.run import complain

if TYPE_CHECKING:
    from titlechain.workbench.benchmark.targets import Figure


def benchmark(
    quick: Annotated[
        bool, typer.Option("--quick", help="Use small sizes, for a look in under a minute.")
    ] = False,
    json: Json = False,
) -> None:
    """Time this machine on invented records, against each of titlechain's speed targets."""
    import platform
    from pathlib import Path
    from tempfile import TemporaryDirectory

    import msgspec

    from titlechain.intake.scanning import cores
    from titlechain.workbench.benchmark import targets

    complain(
        f"Invented records; {cores()} cores, {platform.system()} {platform.machine()}, "
        f"Python {platform.python_version()}."
    )
    if quick:
        complain("The targets are set for the full sizes. At these, starting up counts for more.")
    with errors_reported(), TemporaryDirectory(prefix="titlechain-") as folder:
        scale = targets.QUICK if quick else targets.FULL
        for figure in targets.figures(Path(folder), scale, complain):
            print(msgspec.json.encode(figure).decode() if json else _in_words(figure), flush=True)


def _in_words(figure: "Figure") -> str:
    if figure.value is None:
        return f"{'':<7}{figure.what}: not given by this system"
    target = f"at most {figure.at_most}" if figure.at_most else f"at least {figure.at_least}"
    details = []
    if figure.seconds:
        details.append("{:.2f} s against {:.2f} s.".format(*figure.seconds))
    if cpu := [seconds for seconds in figure.cpu_seconds if seconds is not None]:
        details.append("CPU {:.2f} s against {:.2f} s.".format(*cpu))
    return (
        f"{'met' if figure.met else 'MISSED':<7}{figure.what}: {figure.value:.2f} {figure.unit} "
        f"({target})\n{'':<7}{' '.join([*details, figure.note]).strip()}"
    )
