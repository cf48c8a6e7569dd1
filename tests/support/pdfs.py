"""A small typesetter, so that tests can print a known paper in many layouts."""

import io
import random
import textwrap
from dataclasses import dataclass, field

from reportlab.lib.utils import simpleSplit
from reportlab.pdfgen.canvas import Canvas

BODY, SMALL = ("Times-Roman", 10), ("Times-Roman", 8)
TITLE, HEADING, SUBHEADING = ("Times-Bold", 16), ("Times-Bold", 12), ("Times-BoldItalic", 10)
WIDTH, HEIGHT, MARGIN, GUTTER = 612, 500, 60, 20


@dataclass
class Typesetter:
    """Flows text down columns. Each new column opens with a table and closes with a footnote."""

    columns: int = 1
    furniture: bool = False
    pages: list = field(default_factory=lambda: [[]])
    column: int = 0
    top: float = HEIGHT - MARGIN
    y: float = HEIGHT - MARGIN

    @property
    def width(self):
        return (WIDTH - 2 * MARGIN - GUTTER * (self.columns - 1)) / self.columns

    @property
    def x(self):
        return MARGIN + self.column * (self.width + GUTTER)

    def put(self, text, font, x, y):
        self.pages[-1].append((text, font, x, y))

    def wide(self, text, font=BODY):
        for line in textwrap.wrap(text, 110):
            self.put(line, font, MARGIN, self.y)
            self.y -= 1.2 * font[1]
        self.top = self.y = self.y - 14

    def flow(self, text, font=BODY):
        for line in simpleSplit(text, *font, self.width):
            if self.y < MARGIN + 30:
                self._next_column()
            self.put(line, font, self.x, self.y)
            if self.furniture and self.column == 0:
                self.put(str(round((HEIGHT - self.y) / 12)), ("Helvetica", 5), MARGIN - 25, self.y)
            self.y -= 1.2 * font[1]
        self.y -= 12

    def _next_column(self):
        if self.furniture:
            self.put("1 A zebra wrote this note at the foot.", SMALL, self.x, MARGIN + 10)
        self.column = (self.column + 1) % self.columns
        if self.column == 0:
            self.pages.append([])
            self.top = HEIGHT - MARGIN
        self.y = self.top
        if self.furniture:
            self._table()

    def _table(self):
        for row in (("Zebra", "Mass"), ("one zebra", "310"), ("two zebras", "640")):
            self.put(row[0], BODY, self.x + 10, self.y)
            self.put(row[1], BODY, self.x + 100, self.y)
            self.y -= 12
        self.put("Table 1: The mass of a zebra.", BODY, self.x, self.y - 10)
        self.y -= 36

    def pdf(self, *, shuffled=False, **options):
        file = io.BytesIO()
        canvas = Canvas(file, pagesize=(WIDTH, HEIGHT), **options)
        for number, page in enumerate(self.pages, 1):
            head = ("The zebra journal is printed in Oslo.", BODY, MARGIN, HEIGHT - 25)
            parts = page + [head, (str(number), BODY, WIDTH / 2, 30)] * self.furniture
            for text, font, x, y in (
                random.Random(0).sample(parts, len(parts)) if shuffled else parts
            ):
                canvas.setFont(*font)
                canvas.drawString(x, y, text)
            canvas.showPage()
        canvas.save()
        return file.getvalue()


def drawn(*draw_pages):
    """A PDF with one page for each function, which is given the canvas."""
    file = io.BytesIO()
    canvas = Canvas(file, pagesize=(WIDTH, HEIGHT))
    for draw in draw_pages:
        canvas.setFont(*BODY)
        draw(canvas)
        canvas.showPage()
    canvas.save()
    return file.getvalue()
