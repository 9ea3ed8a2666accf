"""Runs the worked cases in tests/cases. Work out expected values from the rules, not from a run.

Each table in a file is one case, and the file's top-level keys are defaults for its cases.

Input
    caption, columns, rows   the runsheet, as CSV; `text` gives a whole document instead
    like                     borrow the input of an earlier case in the file
    standards, rules, as_of  what to examine it under; `rules` overrides the standard's switches
    turns_on                 a switch without which the case must come out differently

Expected
    verdict                  always stated
    breaks, holds            exact, and empty unless stated; a break is "type from to [provisional]"
    owners, claims, revenue  exact, as {estate or kind: {party: share}}; stating owners also
                             requires that there be no claims but those stated
    findings, no_findings    "code" or "code entry ...", which must or must not be reported
    shows                    words that a hold's reason or a break's cure must contain
    tracts                   expectations for each part, when the tract splits
    anything in VIEWS        exact
    anything in LOOKUPS      only the rows and fields stated
"""

import json
import subprocess
import sys
import tomllib
from collections import defaultdict
from fractions import Fraction
from pathlib import Path

import pytest

from titlechain import TitlechainError, examine_text, to_json

DEFAULTS = {
    "caption": "Tract,NE/4 Sec 9-4N-2W\nGross acres,160",
    "columns": "No.,Instrument,Dated,Grantor,Grantee,Remarks",
    "standards": ["practice"],
}
RUNSHEET = {"caption", "columns", "rows", "text"}
INPUT = RUNSHEET | {"like", "standards", "rules", "as_of", "turns_on"}


def load_cases():
    cases = {}
    for path in sorted((Path(__file__).parents[1] / "cases").glob("*.toml")):
        document = tomllib.loads(path.read_text(encoding="utf-8"))
        shared = {key: value for key, value in document.items() if not isinstance(value, dict)}
        for name, case in document.items():
            if name not in shared:
                model = cases[f"{path.stem}/{case['like']}"] if "like" in case else {}
                borrowed = {key: model[key] for key in RUNSHEET & model.keys()}
                cases[f"{path.stem}/{name}"] = DEFAULTS | shared | borrowed | case
    return cases


CASES = load_cases()


def shares(rows, group):
    totals = defaultdict(lambda: defaultdict(Fraction))
    for row in rows:
        totals[row[group]][row["party"]] += Fraction(row["interest"])
    return {
        name: {party: f"{share.numerator}/{share.denominator}" for party, share in held.items()}
        for name, held in totals.items()
    }


def words(*parts):
    return " ".join(part for part in parts if part)


VIEWS = {
    "verdict": lambda r: r["verdict"],
    "chain": lambda r: words(*r["chain"]),
    "breaks": lambda r: [
        words(b["break_type"], b["from_instrument"] or "null", b["to_instrument"])
        + (" provisional" if b["provisional"] else "")
        for b in r["breaks"]
    ],
    "holds": lambda r: sorted({hold["code"] for hold in r["holds"]}),
    "owners": lambda r: shares(r["owners"], "estate"),
    "claims": lambda r: shares(r["claims"], "estate"),
    "revenue": lambda r: shares(r["revenue"], "kind"),
    "encumbrances": lambda r: [
        words(e["entry"], e["kind"], e["status"], e["released_by"]) for e in r["encumbrances"]
    ],
    "requirements": lambda r: [words(q["id"], q["code"], *q["entries"]) for q in r["requirements"]],
    "suspense": lambda r: {o["party"]: o["suspense"] for o in r["owners"] if o["suspense"]},
    "joins": lambda r: [sorted(join["names"]) for join in r["joins"]],
    "quotes": lambda r: [join["quote"] for join in r["joins"]],
    "current_holder": lambda r: r["current_holder"],
    "root_owner": lambda r: r["root_owner"],
    "root_assumed": lambda r: r["root_assumed"],
    "state": lambda r: r["state"],
    "gross_acres": lambda r: r["gross_acres"],
}
LOOKUPS = {
    "entry": ("entries", "entry"),
    "encumbrance": ("encumbrances", "entry"),
    "owner": ("owners", "party"),
    "payee": ("revenue", "party"),
}


def runsheet(case):
    return case.get("text") or f"{case['caption']}\n\n{case['columns']}\n{case['rows']}"


def examine(case, standard, folder, **switches):
    if rules := case.get("rules", {}) | switches:
        settings = "".join(f"{name} = {json.dumps(value)}\n" for name, value in rules.items())
        rulebook = folder / "house.toml"
        rulebook.write_text(f'name = "house"\nextends = "{standard}"\n[rules]\n{settings}')
        standard = rulebook
    results = examine_text(runsheet(case), standard=standard, as_of=case.get("as_of"))
    return [json.loads(to_json(result)) for result in results]


def observe(result, key, wanted):
    """What `result` has for `key`, in the form in which a case states it."""
    if key in LOOKUPS:
        table, column = LOOKUPS[key]
        rows = {row[column]: row for row in result[table]}
        return {
            name: {field: rows.get(name, {}).get(field, "no such row") for field in fields}
            for name, fields in wanted.items()
        }
    if key in ("findings", "no_findings"):
        found = [{finding["code"], *finding["entries"]} for finding in result["findings"]]
        present = key == "findings"
        return [w for w in wanted if any(set(w.split()) <= f for f in found) == present]
    if key == "shows":
        said = words(*(h["why"] for h in result["holds"]), *(b["cure"] for b in result["breaks"]))
        return [phrase for phrase in wanted if phrase in said]
    return VIEWS[key](result)


def expectations(case):
    stated = {key: value for key, value in case.items() if key not in INPUT | {"tracts"}}
    parts = [stated | part for part in case.get("tracts", [{}])]
    assert all("verdict" in part for part in parts)
    return [
        {"breaks": [], "holds": []} | ({"claims": {}} if "owners" in part else {}) | part
        for part in parts
    ]


@pytest.mark.parametrize(
    ("name", "standard"),
    [(name, standard) for name, case in CASES.items() for standard in case["standards"]],
)
def test_case(name, standard, tmp_path):
    results = examine(CASES[name], standard, tmp_path)
    expected = expectations(CASES[name])
    assert len(results) == len(expected)
    for result, wanted in zip(results, expected, strict=True):
        assert {key: observe(result, key, value) for key, value in wanted.items()} == wanted


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if "turns_on" in case])
def test_turning_a_rule_off_changes_its_case(name, tmp_path):
    case = CASES[name]

    def outcome(setting):
        results = examine(case, "practice", tmp_path, **{case["turns_on"]: setting})
        keys = ("verdict", "breaks", "owners", "claims", "revenue", "encumbrances", "requirements")
        return [{key: VIEWS[key](result) for key in keys} for result in results]

    assert outcome(False) != outcome(True)


def test_every_switch_and_choice_has_a_case():
    command = [sys.executable, "-m", "titlechain", "standard", "practice", "--toml"]
    printed = subprocess.run(command, capture_output=True, check=True, encoding="utf-8").stdout
    switched = {case["turns_on"] for case in CASES.values() if "turns_on" in case}
    chosen = {rule for case in CASES.values() for rule in case.get("rules", {})}
    assert switched | chosen == tomllib.loads(printed)["rules"].keys()


@pytest.mark.parametrize("standard", ["practice", "tc-9"])
@pytest.mark.parametrize("text", ["", runsheet(DEFAULTS | {"rows": ""})], ids=["empty", "header"])
def test_a_file_with_no_entries_is_an_error(text, standard):
    with pytest.raises(TitlechainError, match=r"blank\.csv"):
        examine_text(text, name="blank.csv", standard=standard)
