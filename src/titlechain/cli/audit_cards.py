"""The drift report in the terminal."""

from titlechain.audit.captions import canonical_sentence, drift_sentence, place_of, summary_of
from titlechain.audit.report import Audit, Card, Quotation
from titlechain.cli.screen import Screen

_STYLES = {"unresolved": "bold red", "value_drift": "bold red", "numbering": "bold yellow"}
_MOST_SIDES = 8


def print_audit(audit: Audit) -> None:
    screen = Screen()
    screen.line((summary_of(audit), "bold"))
    for card in audit.findings:
        _print_card(screen, card)
    screen.heading("Not checked")
    for note in audit.not_checked:
        screen.line(note, indent=2)
    screen.line()
    screen.line((audit.notice, "dim"))


def _print_card(screen: Screen, card: Card) -> None:
    screen.line()
    severity = (card.severity.replace("_", " ").upper(), _STYLES.get(card.severity, "bold"))
    screen.line(f"{card.id}  ", severity, "  ", (card.subject, "bold"), (f"  {card.check}", "dim"))
    screen.line(card.why, indent=4)
    for side in card.sides[:_MOST_SIDES]:
        _print_side(screen, side)
    if len(card.sides) > _MOST_SIDES:
        screen.line(f"and {len(card.sides) - _MOST_SIDES} more, which --json gives", indent=6)
    screen.line(("Canonical: ", "dim"), canonical_sentence(card), indent=4)
    screen.line(("Fix: ", "dim"), card.fix, indent=4)
    screen.line(("Drift: ", "dim"), drift_sentence(card), indent=4)


def _print_side(screen: Screen, side: Quotation) -> None:
    screen.line(
        (f"{place_of(side)}{' (deviates)' * bool(side.deviates)}: ", "dim"),
        f'"{side.quote}"',
        indent=6,
    )
