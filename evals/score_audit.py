"""Scores `titlechain audit` on a folder of documents with a key.jsonl, or on RFCs and errata.

    python -m evals.score_audit FOLDER [--show]

A line of key.jsonl has `file`, `with`, `conflicts` (`type`, `a`, `b`) and `decoys` (`a`, `b`).
A conflict is found, and a decoy is reported, when one finding quotes both of its snippets.
"""

import argparse
import json
import re
from collections import Counter
from pathlib import Path

from titlechain.workbench.audits.auditing import audit_paths


def _plain(text):
    return " ".join(re.findall(r"[^\W_]+", text.lower()))


def _quotes(side, snippet):
    """A snippet may be part of a sentence, or run a little beyond one."""
    quote, wanted = _plain(side.quote), _plain(snippet)
    return wanted in quote or (quote in wanted and len(quote) * 3 > len(wanted))


def _covers(finding, case):
    snippets = [case[name] for name in "ab" if case.get(name)]
    return all(any(_quotes(side, snippet) for side in finding.sides) for snippet in snippets)


def _is_the_decoy(finding, case, planted):
    """A decoy may share its sentence with a planted conflict, whose finding is no fault."""
    return _covers(finding, case) and not any(_covers(finding, one) for one in planted)


def _show(label, finding):
    print(f"  {label} [{finding.check}] {finding.subject}: {finding.why}")
    for side in finding.sides[:4]:
        print(f"      {side.line}: {side.quote[:220]}")


def score_planted(folder, show=False):
    planted, found, totals = Counter(), Counter(), Counter()
    for line in (folder / "key.jsonl").read_text(encoding="utf-8").splitlines():
        key = json.loads(line)
        findings = audit_paths(
            [folder / name for name in (key["file"], *key.get("with", ()))], ()
        ).audit.findings
        conflicts = key["conflicts"]
        for case in conflicts:
            hit = any(_covers(finding, case) for finding in findings)
            planted[case["type"]] += 1
            found[case["type"]] += hit
            if show and not hit:
                print(f"  MISSED {key['file']} [{case['type']}] {case['a']!r} / {case.get('b')!r}")
        for case in key.get("decoys", ()):
            totals["decoys"] += 1
            totals["reported"] += any(_is_the_decoy(one, case, conflicts) for one in findings)
        for finding in findings:
            totals["findings"] += 1
            if not any(_covers(finding, case) for case in conflicts):
                totals["unplanted"] += 1
                if show:
                    _show(f"EXTRA {key['file']}", finding)
    return planted, found, totals


def score_errata(folder, show=False):
    """An erratum is found when a finding quotes a line that it corrects."""
    errata = [
        json.loads(line) for line in (folder / "errata.jsonl").read_text("utf-8").splitlines()
    ]
    found, count = [], 0
    for path in sorted(folder.glob("rfc/*.txt")):
        text, findings = path.read_bytes().decode(), audit_paths([path], ()).audit.findings
        count += len(findings)
        for finding in findings if show else ():
            _show(path.name, finding)
        lines = {span.line for one in findings for side in one.sides for span in side.spans}
        for erratum in (one for one in errata if Path(one["file"]).name == path.name):
            first, last = (text.count("\n", 0, at) + 1 for at in erratum["span"])
            found += [erratum] if lines.intersection(range(first, last + 1)) else []
    internal = [one for one in errata if one["both_sides_in_document"]]
    print(f"{count} findings; errata found: {[one['erratum'] for one in found]}")
    print(f"{len(found)} of {len(errata)} errata")
    print(f"{sum(one in found for one in internal)} of {len(internal)} with both sides in the text")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--show", action="store_true", help="print misses and other findings")
    given = parser.parse_args()
    if (given.folder / "errata.jsonl").exists():
        score_errata(given.folder, given.show)
        return
    planted, found, totals = score_planted(given.folder, given.show)
    for kind in sorted(planted):
        print(f"{kind:24} {found[kind]:3} of {planted[kind]}")
    print(f"{'all conflicts':24} {found.total():3} of {planted.total()}")
    print(f"{'decoys reported':24} {totals['reported']:3} of {totals['decoys']}")
    print(f"{'findings not planted':24} {totals['unplanted']:3} of {totals['findings']}")


if __name__ == "__main__":
    main()
