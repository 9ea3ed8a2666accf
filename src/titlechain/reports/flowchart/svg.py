"""The flowchart as SVG: alone with its scope, or as a figure for the web page."""

from collections.abc import Iterator, Sequence
from html import escape

from titlechain.record.examination import Examination
from titlechain.reports import palette, typeface
from titlechain.reports.content import scope
from titlechain.reports.content.decided import decision_line
from titlechain.reports.flowchart import symbols
from titlechain.reports.flowchart.layout import lay_out
from titlechain.reports.flowchart.shapes import Arrowhead, Line, Rectangle, Shape, Sheet, Text

_FONTS = "Helvetica, Arial, 'Liberation Sans', sans-serif"
_ZOOM = 1.6  # pixels to the point; small print reads well on paper but not on a screen
_MARGIN = 20.0
_TEXT_WIDTH = 524.0


def render(examinations: Sequence[Examination]) -> bytes:
    groups, width, y = [], _TEXT_WIDTH, _MARGIN
    for sheet in _sheets(examinations):
        groups.append(f'<g transform="translate({_MARGIN} {y:.1f})">\n{_elements(sheet)}</g>\n')
        width, y = max(width, sheet.width), y + sheet.height + 6
    paper = f'<rect width="100%" height="100%" fill="{palette.WHITE}"/>\n'
    title = scope.report_title(examinations)
    drawing = _svg(width + 2 * _MARGIN, y + _MARGIN, title, paper + "".join(groups))
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{drawing}\n'.encode()


def figure(sheet: Sheet, title: str) -> str:
    return _svg(sheet.width, sheet.height, title, _elements(sheet))


def _sheets(examinations: Sequence[Examination]) -> Iterator[Sheet]:
    yield _paragraph(scope.TITLE, 14, True, palette.NAVY)
    yield _paragraph(scope.NOTICE, 8, colour=palette.MUTED)
    if len(examinations) > 1:
        lines = (f"{scope.verdict_label(item)}: {scope.tract_name(item)}" for item in examinations)
        yield _paragraph("\n".join(lines), 8)
    for examination in examinations:
        verdict = f"{scope.verdict_label(examination)}. {scope.chain_sentence(examination)}"
        yield Sheet(0, 8, [Line((0, 4), (_TEXT_WIDTH, 4), palette.RULE)])
        yield _paragraph(scope.tract_name(examination), 11, True)
        yield _paragraph(verdict, 9, True, palette.VERDICTS[examination.verdict])
        yield _paragraph("\n".join(map(": ".join, scope.facts(examination))), 7.5)
        if examination.decisions:
            yield _paragraph("\n".join(map(decision_line, examination.decisions)), 7.5)
        yield symbols.key()
        yield from lay_out(examination)


def _paragraph(text: str, size: float, bold: bool = False, colour: str = palette.INK) -> Sheet:
    lines = typeface.wrap(text, _TEXT_WIDTH, size, bold)
    shapes: list[Shape] = [
        Text(0, size * (1 + 1.35 * index), line, size, bold, colour)
        for index, line in enumerate(lines)
    ]
    return Sheet(_TEXT_WIDTH, size * 1.35 * len(lines), shapes)


def _svg(width: float, height: float, title: str, body: str) -> str:
    title = " ".join(typeface.wrap(title, float("inf"), 1))  # drops what XML cannot hold
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:.1f} {height:.1f}" '
        f'width="{width * _ZOOM:.0f}" height="{height * _ZOOM:.0f}" font-family="{_FONTS}">\n'
        f"<title>{escape(title)}</title>\n{body}</svg>"
    )


def _elements(sheet: Sheet) -> str:
    return "".join(f"{_element(shape)}\n" for shape in sheet.shapes)


def _element(shape: Shape) -> str:
    match shape:
        case Rectangle(x, y, width, height, fill, stroke, weight, dash):
            outline = _stroke(stroke, weight, dash) if stroke else ""
            size = f'width="{width:.1f}" height="{height:.1f}"'
            where = f'x="{x:.1f}" y="{y:.1f}"{_about(shape)}'
            return f'<rect {where} {size} rx="2" fill="{fill}"{outline}/>'
        case Line((x1, y1), (x2, y2), colour, weight, dash):
            ends = f'x1="{x1:.1f}" y1="{y1:.1f}" x2="{x2:.1f}" y2="{y2:.1f}"'
            return f"<line {ends}{_stroke(colour, weight, dash)}/>"
        case Arrowhead(corners, colour):
            points = " ".join(f"{x:.1f},{y:.1f}" for x, y in corners)
            return f'<polygon points="{points}" fill="{colour}"/>'
        case _:
            font = f'font-size="{shape.size}"' + (' font-weight="bold"' if shape.bold else "")
            where = f'x="{shape.x:.1f}" y="{shape.y:.1f}"{_about(shape)}'
            return f'<text {where} {font} fill="{shape.colour}">{escape(shape.text)}</text>'


def _about(shape: Rectangle | Text) -> str:
    return f' data-entry="{escape(shape.entry)}"' if shape.entry else ""


def _stroke(colour: str, weight: float, dash: tuple[float, ...]) -> str:
    dashes = f' stroke-dasharray="{" ".join(map(str, dash))}"' if dash else ""
    return f' stroke="{colour}" stroke-width="{weight}"{dashes}'
