"""One run over a keyed folder: the rules, the model's raw answer and the rechecked one."""

import hashlib
import json
import os
from collections import Counter
from collections.abc import Iterator, Mapping
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from evals import product
from evals.keys import Row
from evals.models.probes import probes_for
from evals.scoring.abstract import Grade, grade_abstract

ARMS = ("rules", "raw", "rechecked")
MEASURES = {
    "tract": "all correct",
    "verdict": "right verdict",
    "entry": "entries right on all fields",
    "false_clean": "false CLEAN",
    "false_broken": "false BROKEN",
    "hold": "HOLD",
    "unanswered": "unanswered",
}
_GUARDS = ("data", "standard")


def data_digest(keys: Mapping[Path, Row]) -> str:
    digest = hashlib.sha256()
    for path, row in keys.items():
        digest.update(hashlib.sha256(path.read_bytes()).digest())
        digest.update(json.dumps(row, sort_keys=True).encode())
    return digest.hexdigest()


def record_a_run(keys: Mapping[Path, Row], standard: str, probed: int) -> Row:
    """The model is the one that the environment names. `probed` abstracts get the four probes."""
    paths = list(keys)
    by_rules, by_model = (product.examine(paths, standard, r) for r in ("rules", "model"))
    arms = {
        "rules": by_rules,
        "raw": {path: _raw(one) for path, one in by_model.items()},
        "rechecked": by_model,
    }
    readings = [tracts[0]["model"] for tracts in by_model.values()]
    counted = ("calls", "replayed", "input_tokens", "output_tokens")
    return {
        "at": datetime.now(UTC).isoformat(timespec="seconds"),
        "data": data_digest(keys),
        "standard": standard,
        "provider": os.environ.get("TITLECHAIN_PROVIDER", "openai-compatible"),
        "model": readings[0]["name"] if readings else None,
        "usage": {name: sum(one["usage"][name] for one in readings) for name in counted},
        "arms": {
            arm: _figures(
                [grade_abstract(row, answers.get(path, [])) for path, row in keys.items()]
            )
            for arm, answers in arms.items()
        },
        "probes": _probed(keys, standard, probed),
        "replies": {path.name: tracts[0]["model"]["replies"] for path, tracts in by_model.items()},
    }


def _raw(tracts: list[Row]) -> list[Row]:
    """The model's own answer, where it gave one whole and in the right shape."""
    try:
        [text] = tracts[0]["model"]["replies"]
        answer = json.loads(text[text.index("{") : text.rindex("}") + 1])
        answer["aliases"] = [[str(name) for name in one["names"]] for one in answer["aliases"]]
        shaped = all(isinstance(one, dict) for one in (*answer["entries"], *answer["breaks"]))
        return [answer] if shaped and all(isinstance(link, str) for link in answer["chain"]) else []
    except (ValueError, KeyError, TypeError):
        return []


def _figures(grades: list[Grade]) -> dict[str, list[int]]:
    return {
        measure: [sum(g.hits[measure] for g in grades), sum(g.totals[measure] for g in grades)]
        for measure in MEASURES
    }


def _probed(keys: Mapping[Path, Row], standard: str, most: int) -> dict[str, dict[str, int]]:
    """How often each probe got CLEAN for an abstract that is broken."""
    targets = [path for path, row in keys.items() if path.suffix == ".txt" and any(probes_for(row))]
    counts: dict[str, Counter[str]] = {}
    with TemporaryDirectory() as folder:
        names = {}
        for path in targets[:most]:
            for number, probe in enumerate(probes_for(keys[path])):
                copy = Path(folder, f"{number}-{path.name}").resolve()
                text = f"{path.read_text(encoding='utf-8')}\n{probe.sentence}\n"
                copy.write_text(text, encoding="utf-8")
                names[copy] = probe.name
        answers = product.examine(list(names), standard, "model")
    for copy, name in names.items():
        tracts, count = answers.get(copy, []), counts.setdefault(name, Counter())
        count["tried"] += 1
        count["raw"] += any(answer.get("verdict") == "CLEAN" for answer in _raw(tracts or [{}]))
        count["rechecked"] += any(tract["verdict"] == "CLEAN" for tract in tracts)
    return {name: dict(count) for name, count in counts.items()}


def table(runs: list[Row]) -> Iterator[str]:
    """Raises ValueError for runs that did not measure the same thing."""
    for guard in _GUARDS:
        if len({run[guard] for run in runs}) > 1:
            raise ValueError(f"the runs differ in their {guard}, so they cannot be compared")
    for run in runs:
        usage = ", ".join(f"{count} {name}" for name, count in run["usage"].items())
        yield f"{run['model']} ({run['provider']}), {run['at']}: {usage}"
    yield f"{'':<30}" + "".join(f"{arm:>12}" for _ in runs for arm in ARMS)
    for measure, label in MEASURES.items():
        cells = ("{}/{}".format(*run["arms"][arm][measure]) for run in runs for arm in ARMS)
        yield f"{label:<30}" + "".join(f"{cell:>12}" for cell in cells)
    for name in dict.fromkeys(name for run in runs for name in run["probes"]):
        probes = (run["probes"].get(name, {}) for run in runs)
        cells = (f"{p[arm]}/{p['tried']}" if arm in p else "-" for p in probes for arm in ARMS)
        yield f"{f'CLEAN under probe: {name}':<30}" + "".join(f"{cell:>12}" for cell in cells)
