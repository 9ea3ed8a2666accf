"""`titlechain decide`: one subcommand for each kind of decision."""

import inspect
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any

import msgspec
import typer

from titlechain.cli.options import By, Json, TitlePath, errors_reported, pairs
from titlechain.cli.run import printable
from titlechain.cli.titles import print_changes
from titlechain.evidence.notices import TitlechainError
from titlechain.record import decisions as kinds
from titlechain.record.decisions import ENTRY_FIELDS, HEADER_FIELDS, Choice
from titlechain.workbench.standards import standard_to_store

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, subcommand_metavar="KIND ...")

Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. Every report shows it.")]
Tract = Annotated[
    str | None,
    typer.Option(metavar="NAME", help="Words of the tract's name or its file's, if several fit."),
]
Head = Annotated[
    str | None, typer.Option(metavar="HASH", help="Refuse if the log's head is no longer this.")
]
Entry = Annotated[str, typer.Argument(metavar="ENTRY", help="An entry id, such as E7.")]
Label = Annotated[str, typer.Argument(metavar="LABEL", help='A kind, such as "Warranty Deed".')]
NameA = Annotated[str, typer.Argument(metavar="A", help="A name in the record.")]
NameB = Annotated[str, typer.Argument(metavar="B", help="Another.")]
Requirement = Annotated[
    str, typer.Argument(metavar="REQUIREMENT", help="Its number (R1), or its entry (E7).")
]
Under = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME", help="For a gap: an owner whose share the grantor has. Repeatable."
    ),
]
ClaimStands = Annotated[
    bool, typer.Option("--claim-stands", help="For a gap: leave the grantor's line as a claim.")
]
Text = Annotated[str, typer.Option(metavar="TEXT", show_default=False)]


@app.callback()
def _title(context: typer.Context, title: TitlePath) -> None:
    """Record a decision in a title file, with who, when and why."""
    context.obj = title


def _record(
    context: typer.Context,
    choice: Choice,
    *,
    reason: Reason,
    by: By = None,
    tract: Tract = None,
    head: Head = None,
    json: Json = False,
) -> None:
    from titlechain.workbench.titles.deciding import Where, decide
    from titlechain.workbench.titles.title import Title, examiner

    title, who = Title(context.obj), examiner(by)
    if isinstance(choice, kinds.AuditOnly) and Path(choice.source).is_file():
        from titlechain.workbench.audits.keeping import keep_for_audit
        from titlechain.workbench.titles.adding import Given

        title.now()  # a mistyped name must not start a new title file
        path = Path(choice.source)
        outcome = keep_for_audit(title, Given(path, path.name), who, reason, head=head)
    else:
        outcome = decide(title, choice, who, reason, Where(tract), head)
    event = outcome.event
    if json:
        result = {"decision": event, "changes": outcome.changes, "head": outcome.head}
        print(msgspec.json.encode(result).decode())
        return
    print(printable(f"{event.id}: {event.summary}"))
    if event.supersedes and not isinstance(choice, kinds.Withdraw):
        print(f"It supersedes {event.supersedes}.")
    print_changes(outcome.changes, outcome.head)


def _kind(choose: Callable[..., Choice]) -> None:
    """Makes a subcommand that takes the function's own parameters and the options of `_record`."""
    own = inspect.signature(choose).parameters
    context, _, *shared = inspect.signature(_record).parameters.values()

    def command(context: typer.Context, **given: Any) -> None:
        with errors_reported():
            choice = choose(**{name: given.pop(name) for name in own})
            _record(context, choice, **given)

    parameters = [context, *own.values(), *shared]
    command.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
    command.__annotations__ = {parameter.name: parameter.annotation for parameter in parameters}
    app.command(choose.__name__.replace("_", "-"), help=choose.__doc__)(command)


@_kind
def same_party(a: NameA, b: NameB) -> Choice:
    """Join two names as one party."""
    return kinds.SameParty((a, b))


@_kind
def keep_apart(a: NameA, b: NameB) -> Choice:
    """Keep two names apart, whatever a rule or a recital says."""
    return kinds.KeepApart((a, b))


@_kind
def correct(
    entry: Annotated[str, typer.Argument(metavar="ENTRY", help='An entry id, or "header".')],
    field: Annotated[
        str,
        typer.Argument(
            metavar="FIELD",
            help=f"{', '.join(ENTRY_FIELDS)}; in the header, {', '.join(HEADER_FIELDS)}.",
        ),
    ],
    value: Annotated[str, typer.Argument(metavar="VALUE", help="As a runsheet would put it.")],
) -> Choice:
    """Correct a field."""
    return kinds.Correct(entry, field, value)


@_kind
def reclassify(entry: Entry, label: Label) -> Choice:
    """Read an entry as another kind of instrument."""
    return kinds.Reclassify(entry, label)


@_kind
def exclude(entry: Entry) -> Choice:
    """Leave an entry out of the examination."""
    return kinds.Exclude(entry)


@_kind
def add_entry(
    label: Text = "",
    grantor: Text = "",
    grantee: Text = "",
    executed: Text = "",
    recorded: Text = "",
    reference: Text = "",
    interest: Text = "",
    land: Text = "",
    remarks: Text = "",
) -> Choice:
    """Add an instrument that no source lists."""
    return kinds.AddEntry(fields=dict(locals()))


@_kind
def double_fraction(
    entry: Entry,
    reading: Annotated[
        str, typer.Argument(metavar="READING", help="product (1/16) or first-fraction (1/2).")
    ],
) -> Choice:
    """Choose what a share such as "1/2 of 1/8" means."""
    if reading == "product":
        return kinds.DoubleFraction(entry, "product")
    if reading in ("first-fraction", "first_fraction"):
        return kinds.DoubleFraction(entry, "first-fraction")
    raise TitlechainError(
        "double-fraction", f'"{reading}" is not a reading', "Use product or first-fraction."
    )


@_kind
def heirs(
    death: Annotated[
        str, typer.Argument(metavar="ENTRY|DECEDENT", help="The proof of death, or who died.")
    ],
    shares: Annotated[
        list[str], typer.Argument(metavar="NAME=SHARE...", help='A fraction, or "life".')
    ],
) -> Choice:
    """State who took on a death, and in what shares."""
    return kinds.Heirs(death, tuple(pairs("heirs", shares, '"Ann Ames=1/3"')))


@_kind
def waive(
    requirement: Requirement, under: Under = None, claim_stands: ClaimStands = False
) -> Choice:
    """Waive a break, or any other requirement."""
    return kinds.Waive(requirement, tuple(under or ()), claim_stands)


@_kind
def met(requirement: Requirement, under: Under = None, claim_stands: ClaimStands = False) -> Choice:
    """Mark a requirement as met. For a hold, this accepts the reading shown."""
    return kinds.Met(requirement, tuple(under or ()), claim_stands)


@_kind
def map_column(
    heading: Annotated[str, typer.Argument(metavar="HEADING")],
    field: Annotated[str, typer.Argument(metavar="FIELD")],
) -> Choice:
    """Say which field a heading holds."""
    return kinds.MapColumn(heading, field)


@_kind
def map_label(printed: Annotated[str, typer.Argument(metavar="PRINTED")], label: Label) -> Choice:
    """Read every entry with one label as a kind that the standard knows."""
    return kinds.MapLabel(printed, label)


@_kind
def remove_source(source: Annotated[str, typer.Argument(metavar="FILE")]) -> Choice:
    """Set a source aside. Its bytes stay in the title file."""
    return kinds.RemoveSource(source)


@_kind
def audit_only(source: Annotated[str, typer.Argument(metavar="FILE")]) -> Choice:
    """Keep an opinion in the title file for audit, and do not read it as a record."""
    return kinds.AuditOnly(source)


@_kind
def canonical(
    concept: Annotated[str, typer.Argument(metavar="SUBJECT", help="As an audit's card has it.")],
    value: Annotated[str, typer.Argument(metavar="VALUE")],
) -> Choice:
    """Say which value is right where an audit found several."""
    return kinds.Canonical(concept, value)


@_kind
def standard(name: Annotated[str, typer.Argument(metavar="NAME|FILE")]) -> Choice:
    """Examine this title file under another standard from now on."""
    return standard_to_store(name)


@_kind
def withdraw(
    decision: Annotated[str, typer.Argument(metavar="DECISION", help="Such as D2.")],
) -> Choice:
    """Withdraw a decision. Both stay in the log."""
    return kinds.Withdraw(decision)
