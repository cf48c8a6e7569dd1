"""How well LaTeX papers are read: python benchmarks/latex_fidelity.py FOLDER

FOLDER holds one folder for each paper. Exits with 1 if a paper has no sections, is refused, or has
leftover markup in 1% of its sentences or more.
"""

import re
import sys
import time
from pathlib import Path

from extabs_core.document import Document, Sentence
from extabs_core.errors import UnreadableError
from extabs_core.readers.assemble import assemble
from extabs_core.readers.latex import SOURCE_SUFFIXES, read_latex

# Not counted, since authors write them: a set's braces, prices and code such as `\s -> ()`.
COMMAND = re.compile(r"\\[a-zA-Z]{2}")
DEBRIS = re.compile(
    r"\{\}|[_^]\{|\$[^$ ]+\$|``|#\d\b|\?\?|[a-z] \( ?[,;]? ?\)|\[ ?\]|\b(?:fig|tab|sec|eq):\w"
    r"|\b\d+(?:pt|em|ex)\b|\[[htbp!]+\]|\w ,|,[,.](?!\.)"
)


def load(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.suffix.lower() in SOURCE_SUFFIXES)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def has_markup(sentence: Sentence) -> bool:
    has_lone_brace = sentence.marked.count("{") != sentence.marked.count("}")
    return bool(
        has_lone_brace or COMMAND.search(sentence.readable) or DEBRIS.search(sentence.marked)
    )


def report(name: str, document: Document, seconds: float) -> bool:
    sentences = [*document.abstract, *(s for part in document.sections for s in part.sentences)]
    words = sum(len(sentence.marked.split()) for sentence in sentences)
    share = sum(map(has_markup, sentences)) / len(sentences)
    titled = sum(bool(section.title) for section in document.sections)
    abstract = "yes" if document.abstract else "no"
    print(f"{name:44}{words:7}{titled:9}{abstract:>9}{share:8.2%}{seconds:7.2f}")
    for warning in document.warnings:
        print(f"    {warning}")
    return share < 0.01 and titled > 0


def measure(folder: Path) -> bool:
    files = load(folder)
    start = time.process_time()
    try:
        document = assemble(read_latex(files))
    except UnreadableError as error:
        print(f"{folder.name:44}{error}")
        return False
    return report(folder.name, document, time.process_time() - start)


def main(corpus: Path) -> int:
    print(f"{'paper':44}{'words':>7}{'sections':>9}{'abstract':>9}{'markup':>8}{'CPU s':>7}")
    results = [measure(folder) for folder in sorted(corpus.iterdir()) if folder.is_dir()]
    print(f"{sum(results)} of {len(results)} papers pass.")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])) if len(sys.argv) == 2 else __doc__)
