"""Answers in a title file's hash chain."""

from titlechain.answers.keys import Address
from titlechain.answers.model import Answer
from titlechain.store.errors import StorageError
from titlechain.store.events import Answered
from titlechain.store.title_file import to_write
from titlechain.workbench.answers.shards import Tell
from titlechain.workbench.titles.dossier import Dossier
from titlechain.workbench.titles.title import Title, timestamp


def record(title: Title, address: Address, answer: Answer, by: str, tell: Tell) -> None:
    """Once for each key. A file that cannot be written still gets its answer."""
    asked = "Asked" if address.given is None else "Checked an answer to"
    summary = f'{asked} "{answer.question}": {answer.label.replace("_", " ")}.'
    try:
        with to_write(title.path) as file:
            if answer.key not in Dossier(file.log).answers:
                file.append(
                    Answered(at=timestamp(), by=by, summary=summary, address=address, answer=answer)
                )
    except StorageError as error:
        tell(f"warning: the answer was not recorded in {error.file}: {error.cause}.")
