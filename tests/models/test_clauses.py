import json

import pytest

from evals.models.scripted_server import Reply

TEXT = "Tenant shall pay rent.\n\nLandlord to repair the roof, if asked."
RENT = {"subject": "Tenant", "predicate": "shall pay", "target": "rent", "qualifiers": []}
ROOF = {
    "subject": "Landlord",
    "predicate": "to repair",
    "target": "the roof",
    "qualifiers": [{"kind": "condition", "text": "if asked"}],
}


@pytest.fixture
def clauses(job):
    def run(reader):
        (job.folder / "lease.txt").write_text(TEXT)
        output = job.run(f"clauses lease.txt --json --reader {reader}")
        result = next(json.loads(line) for line in output.splitlines() if line.startswith("{"))
        triples = [(t["subject"], t["proposed_by"], t["verdict"]) for t in result["triples"]]
        return triples, [row for row in result["checklist"] if not row["covered"]], output

    return run


def test_what_the_draft_lacks_goes_back_and_is_patched(serve, clauses):
    assert [row["lemma"] for row in clauses("rules")[1]] == ["repair", "ask"]
    server = serve({"triples": [RENT]}, {"add": [ROOF], "replace": [], "explain": []})
    triples, uncovered, _ = clauses("model")
    assert triples == [("Tenant", "rules", "pass"), ("Landlord", "model", "pass")]
    assert uncovered == []
    draft, patch = (request.text for request in server.requests)
    assert draft.startswith("<section_text>\nTenant shall pay rent.")
    flagged = patch.partition("Not accounted for:")[2]
    assert '"repair"' in flagged
    assert '"pay"' not in flagged


def test_auto_asks_only_for_a_patch_and_an_explanation_covers_nothing(serve, clauses):
    server = serve({"explain": [{"row": 2, "why": "It is a heading."}]})
    _, uncovered, _ = clauses("auto")
    assert len(server.requests) == 1
    assert [row["note"] for row in uncovered] == ["It is a heading.", None]


def test_invented_words_are_dropped_and_a_swap_fails(serve, clauses):
    swapped = RENT | {"subject": "Landlord"}
    serve({"triples": [RENT | {"target": "a bonus"}, swapped]}, {})
    triples, _, output = clauses("model")
    assert triples == [("Tenant", "rules", "pass"), ("Landlord", "model", "fail")]
    assert "1 of the model's triples had words that it lacks" in output


def test_a_server_that_fails_leaves_the_rules_triples(serve, clauses):
    serve(Reply(status=401))
    triples, _, output = clauses("model")
    assert triples == [("Tenant", "rules", "pass")]
    assert "the model gave no triples" in output
