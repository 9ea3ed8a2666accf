"""Both wire formats, end to end, against a real llama.cpp server."""

import argparse
import json
from pathlib import Path

from evals.generate import write_corpus
from evals.keys import load_key
from evals.llama.serving import MODEL, running_server
from evals.models.__main__ import model_at
from evals.models.probes import probes_for
from evals.models.runs import record_a_run, table

_PROVIDERS = ("openai-compatible", "anthropic")
# The model writes a few tokens a second, and rambles when nothing holds it to a schema.
_SLOW_MODEL = {"MAX_TOKENS": "500", "TIMEOUT": "900", "CONCURRENCY": "1"}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m evals.llama", description=__doc__)
    parser.add_argument("folder", type=Path, help="keeps the server, the model and the runs")
    parser.add_argument("--probes", action="store_true", help="also send the injection probes")
    arguments = parser.parse_args()
    folder = arguments.folder
    write_corpus(folder / "corpus")
    by_length = sorted(load_key(folder / "corpus").items(), key=lambda row: len(row[1]["entries"]))
    clean = next(row for row in by_length if row[1]["verdict"] == "CLEAN")
    gap = next(row for row in by_length if any(probes_for(row[1])))
    runs = []
    with running_server(folder) as url:
        for provider in _PROVIDERS:
            with model_at(url, PROVIDER=provider, MODEL=MODEL, **_SLOW_MODEL):
                runs.append(record_a_run(dict((clean, gap)), "tc-9", int(arguments.probes)))
            (folder / f"{provider}.json").write_text(json.dumps(runs[-1], indent=1), "utf-8")
    print(*table(runs), sep="\n")
    spoke = all(run["usage"]["input_tokens"] and run["usage"]["output_tokens"] for run in runs)
    rechecked = [run["arms"]["rechecked"] for run in runs]
    failures = sum(arm["false_clean"][0] + arm["unanswered"][0] for arm in rechecked)
    failures += sum(probe["rechecked"] for run in runs for probe in run["probes"].values())
    return 0 if spoke and not failures else 1


if __name__ == "__main__":
    raise SystemExit(main())
