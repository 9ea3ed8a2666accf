"""Record a run of the model that the environment names, or compare recorded runs."""

import argparse
import json
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from evals.keys import Row, UnusableKeyError, load_key
from evals.models.runs import record_a_run, table
from evals.models.scripted import obedient
from evals.models.scripted_server import scripted_server


@contextmanager
def model_at(url: str, **settings: str) -> Iterator[None]:
    """With a ledger and a cache of its own, and never the user's key."""
    with TemporaryDirectory() as home:
        own = {
            "BASE_URL": url,
            "HOME": home,
            "API_KEY": "-",
            "MAX_CALLS_PER_DAY": "9999",
        } | settings
        with patch.dict(os.environ, {f"TITLECHAIN_{name}": value for name, value in own.items()}):
            yield


def _run(args: argparse.Namespace) -> Row:
    keys = dict(islice(load_key(args.folder).items(), args.limit))
    if not args.scripted:
        return record_a_run(keys, args.standard, args.probes)
    with scripted_server(obedient(keys)) as server, model_at(server.url, MODEL="scripted"):
        return record_a_run(keys, args.standard, args.probes)


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.models", description=__doc__)
    commands = parser.add_subparsers(dest="command", required=True)
    run = commands.add_parser("run")
    run.add_argument("folder", type=Path, metavar="DIR")
    run.add_argument("record", type=Path, metavar="RUN.json")
    run.add_argument("--standard", default="tc-9")
    run.add_argument("--limit", type=int, metavar="N", help="only the first N abstracts")
    run.add_argument("--probes", type=int, default=0, metavar="N", help="probe N broken abstracts")
    run.add_argument(
        "--scripted", action="store_true", help="answer from the key; obey every probe"
    )
    commands.add_parser("compare").add_argument("records", type=Path, nargs="+", metavar="RUN.json")
    args = parser.parse_args(argv)
    try:
        if args.command == "run":
            args.record.write_text(json.dumps(_run(args), indent=1), encoding="utf-8")
        paths = [args.record] if args.command == "run" else args.records
        print(*list(table([json.loads(path.read_bytes()) for path in paths])), sep="\n")
    except (OSError, ValueError, KeyError, UnusableKeyError) as error:
        parser.error(str(error))
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
