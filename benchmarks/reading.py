"""How each reader's cost grows: ten times the text should take at most twelve times the CPU.

Run from the repository's top, with the `dev` extra: python benchmarks/reading.py
"""

import csv
import io
import json
import random
import sys
import tempfile
import textwrap
import time
from collections.abc import Callable
from pathlib import Path
from statistics import median

import pyarrow as pa
import pyarrow.parquet as pq
from reportlab.pdfgen.canvas import Canvas

from extabs_core.document import Document
from extabs_core.sources import read_documents

USUAL_SENTENCES = 300
SENTENCES_A_PARAGRAPH = 5
PARAGRAPHS_A_SECTION = 10
GROWTH_ALLOWED = 12
REPEATS = 7
WORDS = ("model", "data", "sample", "error", "method", "signal", "layer", "bound", "energy", "rate")

Sections = dict[str, list[str]]


def sections_of(sentences: int) -> Sections:
    choose = random.Random(0).choices

    def paragraph() -> str:
        lines = (" ".join(choose(WORDS, k=14)) for _ in range(SENTENCES_A_PARAGRAPH))
        return " ".join(f"The {line} holds, as Lee et al. show (Fig. 2)." for line in lines)

    count = sentences // (SENTENCES_A_PARAGRAPH * PARAGRAPHS_A_SECTION)
    return {
        f"{number} Results": [paragraph() for _ in range(PARAGRAPHS_A_SECTION)]
        for number in range(1, count + 1)
    }


def marked_up(sections: Sections, section: str, paragraph: str, whole: str = "@") -> str:
    """In each template, `@` stands for the content and `#!` for a section's title."""
    parts = (
        section.replace("#!", title).replace("@", "".join(paragraph.replace("@", p) for p in texts))
        for title, texts in sections.items()
    )
    return whole.replace("@", "".join(parts))


def text(sections: Sections) -> bytes:
    wrapped = {title: list(map(textwrap.fill, texts)) for title, texts in sections.items()}
    return marked_up(wrapped, "#!\n\n@", "@\n\n").encode()


def markdown(sections: Sections) -> bytes:
    return marked_up(sections, "## #!\n\n@", "With $x^2$ *fixed*: @\n\n").encode()


def latex(sections: Sections) -> bytes:
    whole = r"\documentclass{article}\newcommand{\x}{x^2}\begin{document}@\end{document}"
    return marked_up(
        sections, "\\section{#!}\n@", "With $\\x$ \\emph{fixed}: @\n\n", whole
    ).encode()


def jats(sections: Sections) -> bytes:
    paragraph = '<p>With <italic>x</italic> [<xref ref-type="bibr">1</xref>]: @</p>'
    whole = "<article><body>@</body></article>"
    return marked_up(sections, "<sec><title>#!</title>@</sec>", paragraph, whole).encode()


def pdf(sections: Sections) -> bytes:
    buffer, lines = io.BytesIO(), text(sections).decode().splitlines()
    canvas = Canvas(buffer)
    for start in range(0, len(lines), 55):
        for row, line in enumerate(lines[start : start + 55]):
            canvas.setFont(*(("Times-Bold", 12) if line in sections else ("Times-Roman", 10)))
            canvas.drawString(100, 760 - 12 * row, line)
        canvas.showPage()
    canvas.save()
    return buffer.getvalue()


def json_lines(sections: Sections) -> bytes:
    row = {"section_names": list(sections), "sections": list(sections.values())}
    return json.dumps(row).encode()


def delimited(sections: Sections) -> bytes:
    buffer = io.StringIO()
    csv.writer(buffer).writerows([["id", "text"], ["1", text(sections).decode()]])
    return buffer.getvalue().encode()


def parquet(sections: Sections) -> bytes:
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist([json.loads(json_lines(sections))]), buffer)
    return buffer.getvalue()


WRITERS: dict[str, Callable[[Sections], bytes]] = {
    "txt": text,
    "md": markdown,
    "tex": latex,
    "xml": jats,
    "pdf": pdf,
    "jsonl": json_lines,
    "csv": delimited,
    "parquet": parquet,
}


def cpu_seconds(path: Path, sentences: int) -> float:
    start = time.process_time()
    [document] = read_documents(str(path))
    seconds = time.process_time() - start
    parts = document.sections if isinstance(document, Document) else ()
    if (found := sum(len(part.sentences) for part in parts)) < 0.95 * sentences:
        sys.exit(f"{path.name}: read {found} of {sentences} sentences")
    return seconds


def measure(folder: Path, suffix: str) -> tuple[float, float]:
    """The median time at each size. The sizes take turns, so that load falls on both alike."""
    paths = {n: folder / f"{n}.{suffix}" for n in (USUAL_SENTENCES, 10 * USUAL_SENTENCES)}
    for sentences, path in paths.items():
        path.write_bytes(WRITERS[suffix](sections_of(sentences)))
    rounds = [[cpu_seconds(path, n) for n, path in paths.items()] for _ in range(REPEATS)]
    usual, tenfold = map(median, zip(*rounds, strict=True))
    return usual, tenfold


def main() -> None:
    print(f"| Format | {USUAL_SENTENCES} sentences | {10 * USUAL_SENTENCES:,} sentences | Ratio |")
    print("| --- | --- | --- | --- |")
    ratios = []
    with tempfile.TemporaryDirectory() as folder:
        for suffix in WRITERS:
            usual, tenfold = measure(Path(folder), suffix)
            ratios.append(tenfold / usual)
            times = f"{usual * 1e3:.0f} ms | {tenfold * 1e3:.0f} ms"
            print(f"| `.{suffix}` | {times} | {ratios[-1]:.1f} |")
    if max(ratios) > GROWTH_ALLOWED:
        sys.exit(f"A reader's cost grew more than {GROWTH_ALLOWED} times.")


if __name__ == "__main__":
    main()
