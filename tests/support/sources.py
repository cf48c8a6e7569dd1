"""Small sources, written on the spot."""

import io
import json
import tarfile
import zipfile

from extabs_core.document import Reject
from extabs_core.settings.reading import Columns
from extabs_core.sources import read_documents

ROWS = [
    {"id": "p1", "title": "Café", "text": "Müller saw foam. It fell.", "abstract": "Foam falls."},
    {"id": "p2", "title": "Ice", "text": 'Ice melts, "fast". Seas rise.', "abstract": "It floods."},
]


def jsonl(rows=ROWS):
    return "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in rows)


def tex(body="Cats purr loudly.", title="Cats"):
    return rf"\documentclass{{article}}\title{{{title}}}\begin{{document}}{body}\end{{document}}"


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(as_bytes(content))
    return folder


def zipped(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def tarred(files):
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w:gz", compresslevel=1) as archive:
        for name, content in files.items():
            member = tarfile.TarInfo(name)
            member.size = len(as_bytes(content))
            archive.addfile(member, io.BytesIO(as_bytes(content)))
    return buffer.getvalue()


def read(source, **columns):
    return list(read_documents(str(source), Columns(**columns)))


def read_file(folder, name, content, **columns):
    return read(write(folder, {name: content}) / name, **columns)


def body(document):
    return [sentence.readable for section in document.sections for sentence in section.sentences]


def outcomes(results):
    """Each document's id, and each reject's reason."""
    return [result.reason if isinstance(result, Reject) else result.id for result in results]
