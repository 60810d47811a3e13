"""A small SVG canvas, held to what both a browser under a strict policy and the PDF writer can draw."""

from collections.abc import Sequence
from xml.sax.saxutils import escape

WIDTH, HEIGHT = 300, 190
FONT = "Noto Sans"
INK, MUTED, GRID, WHITE = "#22252b", "#565b66", "#d9dce2", "#ffffff"
BLUE, AMBER, GREY = "#1d5a8a", "#e0a030", "#c9cdd4"
GREEN, RUST = "#1b6b3a", "#a8460a"

Point = tuple[float, float]


class Canvas:
    def __init__(self) -> None:
        self._shapes: list[str] = []
        self.height = HEIGHT

    def text(self, at: Point, text: str, anchor: str = "start", colour: str = MUTED, size: int = 11) -> None:
        self._shapes.append(
            f'<text x="{at[0]:.1f}" y="{at[1]:.1f}" text-anchor="{anchor}" fill="{colour}"'
            f' font-family="{FONT}, sans-serif" font-size="{size}">{escape(text)}</text>'
        )

    def line(self, points: Sequence[Point], colour: str = GRID, width: float = 1, dash: str = "") -> None:
        path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        stroke = f'stroke="{colour}" stroke-width="{width}"'
        dashes = f' stroke-dasharray="{dash}"' if dash else ""
        self._shapes.append(f'<polyline points="{path}" fill="none" {stroke}{dashes}/>')

    def dot(self, at: Point, colour: str, radius: float = 3) -> None:
        self._shapes.append(f'<circle cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius}" fill="{colour}"/>')

    def ring(self, at: Point, colour: str, radius: float) -> None:
        paint = f'fill="{WHITE}" stroke="{colour}" stroke-width="1.6"'
        self._shapes.append(f'<circle cx="{at[0]:.1f}" cy="{at[1]:.1f}" r="{radius}" {paint}/>')

    def box(self, at: Point, width: float, height: float, colour: str) -> None:
        if width > 0 and height > 0:
            size = f'width="{width:.1f}" height="{height:.1f}"'
            self._shapes.append(f'<rect x="{at[0]:.1f}" y="{at[1]:.1f}" {size} fill="{colour}"/>')

    def svg(self) -> str:
        opening = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {WIDTH} {self.height}">'
        return "".join([opening, *self._shapes, "</svg>"])
