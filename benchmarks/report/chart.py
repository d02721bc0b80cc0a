"""Draws each peer's time and the limit relative to ours, as SVG."""

import math
from html import escape

from results import Result

LEFT, TOP, ROW, DECADE = 300, 64, 18, 170
LEAST, MOST = 0.1, 1000
# Okabe and Ito's colours, by the start of a peer's name.
COLOURS = {
    "viennacl": "#0072b2",
    "eigen": "#009e73",
    "torch": "#d55e00",
    "botorch": "#cc79a7",
    "scipy": "#56b4e9",
    "boost": "#e69f00",
    "": "#777777",
}


def x_of(ratio: float) -> float:
    return round(LEFT + DECADE * math.log10(min(max(ratio, LEAST), MOST) / LEAST), 1)


def text(x: float, y: float, words: str, anchor: str = "start", colour: str = "black") -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}" fill="{colour}">{escape(words)}</text>'


def line(x1: float, y1: float, x2: float, y2: float, colour: str, width: int = 1) -> str:
    return f'<path d="M{x1} {y1}L{x2} {y2}" stroke="{colour}" stroke-width="{width}"/>'


def row(result: Result, y: float) -> list[str]:
    marks = [text(LEFT - 8, y + 4, result.work, "end"), line(LEFT, y, x_of(MOST), y, "#eeeeee")]
    if result.limit:
        x = x_of(result.limit / result.ours)
        marks.append(line(x, y - 6, x, y + 6, "black", 3))
    for name, time in result.peers.items():
        colour = next(colour for start, colour in COLOURS.items() if name.startswith(start))
        ratio = time / result.ours
        marks.append(
            f'<circle cx="{x_of(ratio)}" cy="{y}" r="4" fill="{colour}">'
            f"<title>{escape(name)}: {ratio:.3g}x</title></circle>"
        )
    return marks


def chart(device: str, results: list[Result]) -> str:
    width, bottom = x_of(MOST) + 40, TOP + ROW * len(results)
    marks = [text(8, 18, f"Time relative to ours on {device}. Right of 1x, we are faster.")]
    marks.append(text(LEFT - 8, 36, "▮ copy bandwidth", "end"))
    for place, (name, colour) in enumerate(COLOURS.items()):
        marks.append(text(LEFT + 90 * place, 36, f"● {name or 'other'}", colour=colour))
    for ratio in LEAST, 1, 10, 100, MOST:
        label = f"{ratio}x" + ("+" if ratio == MOST else "")
        marks.append(text(x_of(ratio), TOP - 8, label, "middle"))
        marks.append(line(x_of(ratio), TOP, x_of(ratio), bottom, "#999" if ratio == 1 else "#ddd"))
    for place, result in enumerate(results):
        marks += row(result, TOP + ROW * (place + 0.5))
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{bottom + 8}" '
            'font-family="sans-serif" font-size="12">',
            '<rect width="100%" height="100%" fill="white"/>',
            *marks,
            "</svg>\n",
        ]
    )
