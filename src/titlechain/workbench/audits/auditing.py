"""Auditing files, folders and title files."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from titlechain.audit.auditing import audit_documents
from titlechain.audit.outline import Outline, Role
from titlechain.audit.registry import Registry
from titlechain.audit.report import Audit
from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.opening import Progress
from titlechain.workbench.audits.records import Papers
from titlechain.workbench.documents import sources_in
from titlechain.workbench.examining import files_under
from titlechain.workbench.titles.recognising import titles_apart
from titlechain.workbench.titles.title import Title

if TYPE_CHECKING:
    from titlechain.workbench.models.model import Model


class Audited(NamedTuple):
    """`errors` are of the files that could not be read. The rest were audited."""

    audit: Audit
    registry: Registry
    errors: list[TitlechainError]


def audit_paths(
    paths: Sequence[Path],
    authority: Sequence[Path],
    model: "Model | None" = None,
    progress: Progress | None = None,
) -> Audited:
    for path in (*paths, *authority):
        if not files_under([path]):
            raise TitlechainError(
                str(path), "the folder holds no files", "Give a folder of documents."
            )
    ruling = files_under(authority)
    settled = {one.resolve() for one in ruling}
    titles, others = titles_apart(
        [one for one in files_under(paths) if one.resolve() not in settled]
    )
    if len(titles) > 1:
        raise TitlechainError(
            str(titles[1]), "it is a second title file", "Audit one title file at a time."
        )
    authorities: list[Source] = []
    for opened in sources_in(ruling, progress):
        if isinstance(opened, TitlechainError):
            raise opened  # without it, every value that it settles would be reported as open
        authorities.append(opened)
    read = list(sources_in(others, progress))
    errors = [one for one in read if isinstance(one, TitlechainError)]
    title = Title(titles[0]) if titles else None
    try:
        if title:
            title.now()
    except TitlechainError as error:
        title, errors = None, [error, *errors]
    papers = Papers(title, [one for one in read if isinstance(one, Source)])
    if not papers.sources and not errors:
        raise TitlechainError(
            "audit", "there is nothing to audit", "Give a document besides the authority."
        )
    audited = audit_papers(papers, authorities, model)
    audited.audit.not_checked[:0] = [
        f"{error.file} was not read: {error.cause}." for error in errors
    ]
    return audited._replace(errors=errors)


def audit_papers(
    papers: Papers, authorities: Sequence[Source] = (), model: "Model | None" = None
) -> Audited:
    documents = [Outline(one, is_a_record=one.file in papers.records) for one in papers.sources]
    registry = Registry([*documents, *(Outline(one, Role.AUTHORITY) for one in authorities)])
    reader = None
    if model:
        from titlechain.workbench.audits.consulting import Consultation

        reader = Consultation(model).read
    result = audit_documents(registry, papers.works, papers.rulings, reader)
    result.not_checked[:0] = [
        *(
            f"{name} was not read as a runsheet or an instrument: {error.cause}."
            for name, error in papers.unread.items()
            if papers.works
        ),
        *(
            f"{name} is an opinion, but the title file reads it as a record. The ledger here is "
            "without it; see titlechain decide audit-only."
            for name in papers.opinions_read_as_records
        ),
    ]
    return Audited(result, registry, [])
