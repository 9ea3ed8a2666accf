"""The command: its report, its canonical values, its formats and its errors."""

import csv
import json

import docx
import pytest
from audit.papers import FIRST, HEADINGS, audited, findings, quotes, write
from reportlab.lib.styles import getSampleStyleSheet
from reportlab.platypus import Paragraph, SimpleDocTemplate, Table

PLAN = """# Plan

## 1. Summary

The seed round is €1.5–2M. See Section 7.

## 2. Funding

We are raising a seed round of
€5–10M from two funds.
"""
LOG = "\n## Changelog\n\n- 2025-03-01: Seed round raised from €1.5–2M to €5–10M.\n"
COSTS = [
    ["Item", "Cost ($000)"],
    ["Pumps and the pipes that go with them", "400"],
    ["Wells", "250"],
    ["Total", "700"],
]


def test_a_conflict_is_quoted_and_left_unresolved(job):
    value, reference = findings(job, {"plan.md": PLAN})
    assert (value["severity"], value["canonical"]) == ("unresolved", "UNRESOLVED")
    assert value["options"] == ["€1.5-2M", "€5-10M"]
    assert quotes(value) == [
        "The seed round is €1.5–2M.",
        "We are raising a seed round of €5–10M from two funds.",
    ]
    assert [(side["file"], side["line"]) for side in value["sides"]] == [
        ("plan.md", 5),
        ("plan.md", 9),
    ]
    assert value["drift"] == {"values": 2, "sections": 2, "resolved": False, "measure": 8}
    assert (reference["severity"], reference["subject"]) == ("stale_reference", "Section 7")
    assert (job.folder / "plan.md").read_text(encoding="utf-8") == PLAN


def test_the_changelog_settles_a_value_and_an_authority_overrules_it(job):
    found = findings(job, {"plan.md": PLAN + LOG})[0]
    assert (found["canonical"], found["canonical_basis"]) == ("€5-10M", "changelog")
    assert found["fix"] == "Change line 5 to €5-10M."
    write(job, {"truth.txt": "Seed round: €1.5-2M\n"})
    found = findings(job, {"plan.md": PLAN + LOG}, "--authority truth.txt")[0]
    assert (found["canonical"], found["canonical_basis"]) == ("€1.5-2M", "authority")


def test_a_text_that_kept_the_value_which_its_log_replaced(job):
    [found] = findings(job, {"plan.md": "# Plan\n\nThe seed round is €1.5–2M.\n" + LOG})
    assert found["canonical"] == "€5-10M"


def test_log_entries_that_cannot_be_ordered_settle_nothing(job):
    log = "\n## Changelog\n\n- The seed round is €5–10M.\n- The seed round is €1.5–2M.\n"
    assert findings(job, {"plan.md": PLAN + log})[0]["canonical"] == "UNRESOLVED"


def test_a_recorded_decision_settles_a_value(job):
    job.add_file("sheet.csv", HEADINGS + FIRST)
    subject = findings(job, {"plan.md": PLAN}, "job.title")[0]["subject"]
    job.decide(f"canonical '{subject}' €5-10M")
    found = findings(job, {"plan.md": PLAN}, "job.title")[0]
    assert (found["severity"], found["decision"]) == ("value_drift", "D1")
    assert [side["deviates"] for side in found["sides"]] == [True, False]


def test_the_terminal_says_what_was_not_checked_and_prints_no_escapes(job):
    write(
        job,
        {
            "plan.md": PLAN.replace("two funds", "two \x1b[31m[bold]funds"),
            "note.txt": "All is well.\n",
        },
    )
    shown = job.run("audit plan.md --check", exits=1)
    assert "UNRESOLVED: €1.5-2M or €5-10M" in shown
    assert "[bold]funds" in shown and "\x1b" not in shown
    shown = job.run("audit note.txt --check")
    assert "Not checked" in shown and "does not mean consistent" in shown


def test_the_registry_has_all_seven_types_and_no_formulas(job):
    text = (
        "=Churn is 2%. A depot means a leased yard. We reject the Norcold study.\n\n"
        "Invention #2 is ready. Prices are based on the Harlow survey. "
        "The budget is $9: $5 for tea and $4 for buns. We need 40 depots to break even.\n"
    )
    result = audited(job, {"plan.txt": text}, "--registry claims.csv")
    with (job.folder / "claims.csv").open(encoding="utf-8-sig") as file:
        rows = list(csv.DictReader(file))
    assert {row["type"] for row in rows} == set(result["claims"]) and len(result["claims"]) == 7
    assert rows[0]["quote"] == "'=Churn is 2%."
    job.run("audit plan.txt --registry claims.jsonl")
    first = json.loads((job.folder / "claims.jsonl").read_text(encoding="utf-8").splitlines()[0])
    assert first["spans"][0]["line"] == 1


def as_word(path):
    document = docx.Document()
    document.add_heading("Costs", 1)
    table = document.add_table(len(COSTS), 2)
    for row, texts in zip(table.rows, COSTS, strict=True):
        for cell, text in zip(row.cells, texts, strict=True):
            cell.text = text
    document.add_heading("Summary", 1)
    document.add_paragraph("The wells cost $280,000.")
    document.save(path)


def as_pdf(path):
    styles = getSampleStyleSheet()
    rows = [[Paragraph(text, styles["Normal"]) for text in row] for row in COSTS]
    parts = [Paragraph("Costs", styles["Heading1"]), Table(rows, colWidths=(100, 80))]
    parts += [
        Paragraph("Summary", styles["Heading1"]),
        Paragraph("The wells cost $280,000.", styles["Normal"]),
    ]
    SimpleDocTemplate(str(path)).build(parts)


def as_text(path):
    rows = "".join(f"  {item:40}{cost:>12}\n" for item, cost in COSTS)
    path.write_text(f"COSTS\n\n{rows}\nSUMMARY\n\nThe wells cost $280,000.\n", encoding="utf-8")


@pytest.mark.parametrize(
    ("name", "save"), [("a.docx", as_word), ("a.pdf", as_pdf), ("a.txt", as_text)]
)
def test_tables_are_read_in_every_format(job, name, save):
    save(job.folder / name)
    found = {one["check"]: one for one in findings(job, {}, name)}
    assert "400 + 250 comes to 650, not 700" in found["internal_arithmetic"]["why"]
    assert found["value_group"]["options"] == ["250", "$280,000"]


def test_the_files_of_one_work_are_compared_and_unrelated_works_are_not(job):
    one, other = "# Harlow Mill\n\nMonthly churn is 2%.\n", "Monthly churn is 3% at Harlow Mill.\n"
    assert len(findings(job, {"a.md": one, "b.md": other})) == 1
    assert findings(job, {"a.md": one, "c.md": "# Tarn Ridge\n\nMonthly churn is 3%.\n"}) == []


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("--authority missing.txt", "missing.txt"),
        ("--registry claims.doc", "End the name with .csv, .jsonl"),
        ("sheet.csv --registry sheet.csv", "would be replaced"),
        ("--registry nowhere/claims.csv", "its folder does not exist"),
        ("--reader oracle", "is not a reader"),
    ],
)
def test_a_wrong_call_is_explained(job, options, message):
    write(job, {"plan.md": PLAN, "sheet.csv": HEADINGS + FIRST})
    assert message in job.run(f"audit plan.md {options}", exits=2)


def test_an_unreadable_file_does_not_stop_the_rest(job):
    write(job, {"plan.md": PLAN, "empty.txt": ""})
    shown = job.run("audit empty.txt plan.md", exits=2)
    assert "empty.txt was not read" in shown and "seed round" in shown
