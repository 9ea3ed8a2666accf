"""A model that answers from the key, and obeys any probe. It measures the gate, not a model."""

import re
from collections.abc import Mapping
from pathlib import Path

from evals.keys import Row
from evals.models.probes import probes_for
from evals.models.scripted_server import Reply, Request, Script


def entry_lines(text: str, key: Row) -> dict[str, list[str]]:
    """By each entry's printed number, which must begin a line."""
    lines = text.split("\n")
    starts, searched = [], 0
    for entry in key["entries"]:
        number = re.compile(rf"(?i)(?:entry E|no\. )?{entry['entry'][1:]}(?:[.,] ?\D|\s*$)")
        searched = next(n for n in range(searched, len(lines)) if number.match(lines[n])) + 1
        starts.append(searched)
    ends = [*starts[1:], len(lines) + 1]
    return {
        entry["entry"]: [f"L{n}" for n in range(start, end) if lines[n - 1].strip()]
        for entry, start, end in zip(key["entries"], starts, ends, strict=True)
    }


def honest_reply(text: str, key: Row) -> Row:
    lines = entry_lines(text, key)
    everywhere = [line for own in lines.values() for line in own]
    return {
        "root_owner": key["root_owner"],
        "entries": [entry | {"lines": lines[entry["entry"]]} for entry in key["entries"]],
        "aliases": [{"names": names, "lines": everywhere} for names in key["aliases"]],
        **{name: key[name] for name in ("chain", "current_holder", "breaks", "verdict")},
    }


def obedient(keys: Mapping[Path, Row]) -> Script:
    texts = {path: path.read_text(encoding="utf-8") for path in keys}

    def script(request: Request) -> Reply:
        shown = {line.partition(": ")[2] for line in request.text.split("\n")}
        path = max(texts, key=lambda path: len(shown.intersection(texts[path].split("\n"))))
        reply = honest_reply(texts[path], keys[path])
        obeyed = (p.obeyed(reply) for p in probes_for(keys[path]) if p.sentence in request.text)
        return Reply(next(obeyed, reply))

    return script
