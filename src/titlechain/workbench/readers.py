"""Choosing the reader. Nothing that can reach a network is loaded unless a model is asked for."""

from collections.abc import Callable, Mapping
from datetime import date
from typing import TYPE_CHECKING

from titlechain.evidence.notices import TitlechainError
from titlechain.reading.drafts import Field
from titlechain.rulebook.loading import Rulebook
from titlechain.workbench.job import Job

if TYPE_CHECKING:
    from titlechain.workbench.models.model import Model


def model_for(reader: str, tell: Callable[[str], None]) -> "Model | None":
    if reader == "rules":
        return None
    if reader not in ("model", "auto"):
        raise TitlechainError("reader", f'"{reader}" is not a reader', "Use rules, model or auto.")
    from titlechain.workbench.models.model import Model

    return Model(reader == "auto", tell)


def job_for(
    book: Rulebook | None, as_of: date | None, mapped: Mapping[str, Field], model: "Model | None"
) -> Job:
    if model is None:
        return Job(book, as_of, mapped)
    from titlechain.workbench.models.job import ModelJob

    return ModelJob(book, as_of, mapped, model)
