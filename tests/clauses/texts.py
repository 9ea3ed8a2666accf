"""Invented legal text, read as the command reads it."""

from titlechain.clauses.verifier.claim import Claim
from titlechain.clauses.verifier.scoring import judge
from titlechain.intake.opening import source_from_text
from titlechain.intake.parsing import load_parser
from titlechain.workbench.clauses.reading import clauses_in
from titlechain.workbench.clauses.verifying import evidence_in

SECTION = """\
Sec. 4-310-2. Standing
The Harbor Pilots Commission is established and governed in sections 4-310 and 4-311 of the code.
(Effective March 3, 1988; Amended June 9, 2001)
"""
DEED = (
    "Ann Rudd does hereby grant, bargain, sell and convey unto Carl Voss Lot 4 of Elm Addition. "
    "SAVE AND EXCEPT an undivided one-half of the minerals."
)


def read(text):
    return clauses_in(source_from_text(text, "text"), load_parser(print)).result


def shown(text):
    return [
        " | ".join((t.subject, t.predicate, t.target, *t.qualifiers)) for t in read(text).triples
    ]


def judged(text, triple):
    parts = [part.strip() for part in triple.split("|")]
    return judge(Claim(*parts[:3], tuple(parts[3:])), evidence_in(text, load_parser(print)))
