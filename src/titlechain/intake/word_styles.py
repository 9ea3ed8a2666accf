"""The formatting that a Word paragraph or run has, directly or through its styles."""

import re
from xml.etree.ElementTree import Element

_TWENTIETHS = {"": 1.0, "pt": 20.0, "in": 1440.0, "cm": 567.0, "mm": 56.7}


def value_of(parent: Element, path: str, attribute: str = "val") -> str | None:
    found = parent.find(path)
    return None if found is None else found.get(attribute)


def whole_number(text: str | None, default: int = 0) -> int:
    return int(text) if text and re.fullmatch(r"-?[0-9]{1,9}", text) else default


def points(measure: str | None) -> float:
    """Word measures in twentieths of a point unless it names a unit."""
    match = re.fullmatch(r"(-?[0-9]{1,7}(?:\.[0-9]+)?)(pt|in|cm|mm|)", measure or "")
    return float(match[1]) * _TWENTIETHS[match[2]] / 20 if match else 0.0


class Formatting:
    """Layers of properties, the one that wins first."""

    def __init__(self, *layers: Element | None) -> None:
        self.layers = [layer for layer in layers if layer is not None]

    def value(self, path: str, attribute: str = "val") -> str | None:
        values = (value_of(layer, path, attribute) for layer in self.layers)
        return next((value for value in values if value is not None), None)

    def is_on(self, name: str) -> bool:
        for layer in self.layers:
            if (switch := layer.find(name)) is not None:
                return switch.get("val") not in ("0", "false", "off")
        return False


class Styles:
    def __init__(self, part: Element) -> None:
        self._styles = {style.get("styleId"): style for style in part.iter("style")}
        self._defaults = {kind: part.find(f"docDefaults/*/{kind}") for kind in ("pPr", "rPr")}
        self._normal = next(
            (
                key
                for key, style in self._styles.items()
                if style.get("type") == "paragraph" and style.get("default") in ("1", "true")
            ),
            None,
        )

    def name(self, paragraph: Element) -> str:
        """As Word shows it: the file says "heading 1" for "Heading 1"."""
        key = self._key(paragraph)
        name = (value_of(self._styles[key], "name") if key in self._styles else key) or ""
        return name[:1].upper() + name[1:]

    def of_paragraph(self, paragraph: Element) -> Formatting:
        inherited = self._inherited(self._key(paragraph), "pPr")
        return Formatting(paragraph.find("pPr"), *inherited, self._defaults["pPr"])

    def of_run(self, run: Element, paragraph: Element) -> Formatting:
        return Formatting(
            run.find("rPr"),
            *self._inherited(value_of(run, "rPr/rStyle"), "rPr"),
            *self._inherited(self._key(paragraph), "rPr"),
            self._defaults["rPr"],
        )

    def _key(self, paragraph: Element) -> str | None:
        return value_of(paragraph, "pPr/pStyle") or self._normal

    def _inherited(self, key: str | None, kind: str) -> list[Element | None]:
        chain: list[Element] = []
        while key and key in self._styles and self._styles[key] not in chain:
            chain.append(self._styles[key])
            key = value_of(chain[-1], "basedOn")
        return [style.find(kind) for style in chain]
