"""The numbers and bullets that Word prints before list items but does not store in them."""

import re
from xml.etree.ElementTree import Element

from titlechain.intake.word_styles import Formatting, value_of, whole_number

_ROMAN = (
    *((1000, "m"), (900, "cm"), (500, "d"), (400, "cd"), (100, "c"), (90, "xc"), (50, "l")),
    *((40, "xl"), (10, "x"), (9, "ix"), (5, "v"), (4, "iv"), (1, "i")),
)


class Lists:
    def __init__(self, part: Element) -> None:
        self._kinds = {kind.get("abstractNumId"): kind for kind in part.iter("abstractNum")}
        self._lists = {item.get("numId"): item for item in part.iter("num")}
        self._counts: dict[str | None, dict[int, int]] = {}
        self._begun: set[tuple[Element, int]] = set()

    def next_marker(self, paragraph: Formatting) -> tuple[str, Element | None]:
        """Counts the paragraph. Returns its marker, and the indents that its level gives it."""
        used = self._lists.get(paragraph.value("numPr/numId") or "")
        depth = whole_number(paragraph.value("numPr/ilvl"))
        level = None if used is None else self._level(used, depth)
        if used is None or level is None:
            return "", None
        # Lists of one kind count on from each other unless one restarts.
        counts = self._counts.setdefault(value_of(used, "abstractNumId"), {})
        restart = value_of(used, f"lvlOverride[@ilvl='{depth}']/startOverride")
        if restart and (used, depth) not in self._begun:
            counts[depth] = whole_number(restart)
        else:
            counts[depth] = counts.get(depth, whole_number(value_of(level, "start"), 1) - 1) + 1
        self._begun.add((used, depth))
        for deeper in [other for other in counts if other > depth]:
            del counts[deeper]

        def number(match: re.Match[str]) -> str:
            shown = self._level(used, int(match[1]) - 1)
            style = None if shown is None else value_of(shown, "numFmt")
            return _written(counts.get(int(match[1]) - 1, 1), style or "")

        is_bullet = value_of(level, "numFmt") == "bullet"
        template = "•" if is_bullet else (value_of(level, "lvlText") or "")[:80]
        return re.sub(r"%([1-9])", number, template), level.find("pPr")

    def _level(self, used: Element, depth: int) -> Element | None:
        level = used.find(f"lvlOverride/lvl[@ilvl='{depth}']")
        kind = self._kinds.get(value_of(used, "abstractNumId"))
        if kind is not None and (link := value_of(kind, "numStyleLink")):
            kind = next((k for k in self._kinds.values() if value_of(k, "styleLink") == link), None)
        return kind.find(f"lvl[@ilvl='{depth}']") if level is None and kind is not None else level


def _written(number: int, style: str) -> str:
    if style == "none":
        return ""
    if not style.endswith(("Letter", "Roman")) or not 0 < number < 4000:
        return f"{number:02}" if style == "decimalZero" else str(number)
    text = ""
    if style.endswith("Letter"):
        text = chr(ord("a") + (number - 1) % 26) * ((number - 1) // 26 + 1)
    else:
        for worth, letters in _ROMAN:
            times, number = divmod(number, worth)
            text += letters * times
    return text.upper() if style.startswith("upper") else text
