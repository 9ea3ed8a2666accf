"""What `ask` prints, and what `verify` prints for a proof."""

from pathlib import Path

import msgspec

from titlechain.answers.model import Answer, Evidence
from titlechain.cli.run import printable
from titlechain.evidence.wording import counted
from titlechain.workbench.answers.asking import Asked
from titlechain.workbench.answers.proving import Proved
from titlechain.workbench.answers.wording import OFF_TOPIC, basis_sentence, label_words, place_of

_STYLES = {"grounded": "bold green", "ungrounded": "bold red"}


def print_json(answer: Answer, **more: object) -> None:
    print(msgspec.json.encode(msgspec.structs.asdict(answer) | more).decode())


def print_answer(asked: Asked) -> None:
    from titlechain.cli.screen import Screen

    answer, screen = asked.answer, Screen()

    def quotations(title: str, evidence: tuple[Evidence, ...]) -> None:
        if evidence:
            screen.heading(title)
        for one in evidence:
            screen.line((one.id, "bold"), (f"  {place_of(one)}", "dim"))
            screen.line(" ".join(one.quote.split()), indent=4)

    screen.line((answer.question, "bold"))
    label = (label_words(answer.label).upper(), _STYLES.get(answer.label, "bold yellow"))
    screen.line(label, "  ", basis_sentence(answer))
    if answer.claims:
        screen.line()
    for claim in answer.claims:
        cites = f" [{', '.join(claim.cites)}]" if claim.cites else ""
        screen.line(" ".join(claim.text.split()), (cites, "dim"))
        if claim.label != "grounded":
            screen.line((f"{label_words(claim.label)}: {claim.why}.", "yellow"), indent=4)
    for note in (*[OFF_TOPIC] * answer.off_topic, *answer.notes):
        screen.line((f"Note: {note}", "yellow"))
    quotations("Sources", answer.evidence)
    quotations("Nearest passages", answer.nearest)
    screen.line()
    screen.line((f"Key: {answer.key}{' (replayed)' * asked.replayed}", "dim"), wrap=False)


def print_proved(path: Path, proved: Proved) -> None:
    proof, answer = proved.proof, proved.proof.answer
    was_read = {one.sha256 for one in proof.sources if one.text_root}
    lines = [
        f"OK  {path}: the seal, the key and {counted(len(answer.evidence), 'quotation')} hold.",
        f"Question: {answer.question}",
        f"{label_words(answer.label)}: {answer.answer}",
        f"{proved.compared} of {counted(len(proof.sources), 'source')} compared byte for byte."
        + " Name the rest after the proof to compare them."
        * (proved.compared < len(proof.sources)),
        *(f"The answer is in the hash chain of {title}." for title in proved.logged_in),
    ]
    if any(one.source in was_read for one in answer.evidence):
        lines.append("A quotation from a file that is not text is proved from the text read in it.")
    if any(claim.derived for claim in answer.claims):
        lines.append("The ledger was not derived again. To do so, ask again and compare the key.")
    print(printable("\n".join((*lines, f"Key: {answer.key}", f"Seal: {proof.seal}"))))
