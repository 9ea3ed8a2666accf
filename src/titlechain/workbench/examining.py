"""Examining files or a text from Python."""

from collections.abc import Iterable, Mapping
from datetime import date
from os import PathLike
from pathlib import Path

from titlechain.evidence.notices import TitlechainError
from titlechain.evidence.source import Source
from titlechain.intake.folders import files_in
from titlechain.intake.opening import open_sources, source_from_text
from titlechain.reading.drafts import Field
from titlechain.record.examination import Examination
from titlechain.values.dates import parse_date
from titlechain.workbench.batch.parts import parts_of
from titlechain.workbench.batch.settings import Settings
from titlechain.workbench.job import Job, Outcome
from titlechain.workbench.readers import job_for, model_for
from titlechain.workbench.standards import load_standard
from titlechain.workbench.titles.recognising import is_journal, titles_apart


def examine(
    path: str | PathLike[str] | Iterable[str | PathLike[str]],
    *,
    standard: str | PathLike[str] | None = None,
    as_of: date | None = None,
    columns: Mapping[str, str] | None = None,
    reader: str = "rules",
) -> list[Examination]:
    """Examine a file, a folder, a title file or several, and return one result for each tract.

    Each abstract or runsheet is examined alone, and loose instruments together as one stack.
    A county index gives a result for each parcel, and logs a warning for each row that has none.
    `standard` is "practice", "tc-9" or the path of a rulebook; the default is a title file's own,
    or "practice". `columns` maps headings that are not understood to fields. `reader` is "rules",
    "model" or "auto". Raises TitlechainError when a file cannot be used.
    """
    paths = [Path(path)] if isinstance(path, str | PathLike) else [Path(one) for one in path]
    book = None if standard is None else load_standard(standard)
    settings = Settings(book, as_of, mapped_fields(columns or {}), date.today())
    job = job_for(book, as_of, settings.mapped, model_for(reader, _tell))
    titles, sources = titles_apart(files_to_examine(paths))
    outcomes = [outcome for title in titles for outcome in job.add_title(title)]
    for part in parts_of(sources, settings):
        if isinstance(part, list):
            outcomes += (outcome for source in open_sources(part) for outcome in job.add(source))
        else:
            outcomes += part.examinations(settings, _tell)
    return _all_or_error(job, (), outcomes)


def examine_text(
    text: str,
    *,
    name: str = "<text>",
    standard: str | PathLike[str] = "practice",
    as_of: date | None = None,
    columns: Mapping[str, str] | None = None,
    reader: str = "rules",
) -> list[Examination]:
    """As `examine`, for text already in memory. `name` stands for the file in the results."""
    job = job_for(
        load_standard(standard), as_of, mapped_fields(columns or {}), model_for(reader, _tell)
    )
    return _all_or_error(job, [source_from_text(text, name)])


def _tell(message: str) -> None:
    import logging

    logging.getLogger("titlechain").warning("%s", message)


def _all_or_error(
    job: Job, opened: Iterable[Source | TitlechainError], earlier: Iterable[Outcome] = ()
) -> list[Examination]:
    outcomes = [
        *earlier,
        *(outcome for source in opened for outcome in job.add(source)),
        *job.finish(),
    ]
    for outcome in outcomes:
        if isinstance(outcome, TitlechainError):
            raise outcome
    return [outcome for outcome in outcomes if isinstance(outcome, Examination)]


def files_to_examine(paths: list[Path], without: Path | None = None) -> list[Path]:
    """`without` is a folder of the run's own, which may lie inside one that is examined."""
    found = files_under(paths)
    if without and any(without.resolve() == path.resolve() for path in paths):
        cause = "this folder is being examined"
        raise TitlechainError(str(without), cause, "Give --resume a folder of its own.")
    if without:
        inside = [path for path in paths if without.resolve().is_relative_to(path.resolve())]
        own = [path / without.resolve().relative_to(path.resolve()) for path in inside]
        found = [file for file in found if not any(map(file.is_relative_to, own))]
    if found:
        return found
    cause = "the folder holds no files" if paths else "no file was given"
    raise TitlechainError(
        str(paths[0]) if paths else "examine", cause, "Give abstracts, runsheets or deeds."
    )


def day_of(text: str, option: str) -> date:
    when = parse_date(text)
    if day := when and when.not_after(date.today()).exact:
        return day
    raise TitlechainError(option, f'"{text}" is not a full date', "Write it like 1975-06-30.")


def mapped_fields(columns: Mapping[str, str]) -> dict[str, Field]:
    for heading, name in columns.items():
        if name.strip().lower() not in set(Field):
            raise TitlechainError(
                f'heading "{heading}"',
                f'"{name}" is not a field',
                f"Use one of: {', '.join(Field)}.",
            )
    return {heading: Field(name.strip().lower()) for heading, name in columns.items()}


def files_under(paths: Iterable[Path]) -> list[Path]:
    """Folders are searched in name order, passing over hidden files and Office's lock files."""
    files: list[Path] = []
    for path in paths:
        if path.is_dir():
            files += [child for child in files_in(path) if not is_journal(child)]
        else:
            files.append(path)
    return list(dict.fromkeys(files))
