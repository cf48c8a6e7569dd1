import subprocess
import sys

import pytest

from extabs_core.errors import UnreadableError
from extabs_core.readers.limits import MAX_SENTENCES
from extabs_core.sources import document_from_text
from support.sources import jsonl, outcomes, read_file, tex, write

SECTIONS = {"Introduction": ["Lee et al. dig.", "Ice melts."], "Conclusion": ["Seas rise."]}


@pytest.mark.parametrize("heading", ["{}", "## {}"])
def test_a_paper_is_the_same_as_a_record_and_as_text(tmp_path, heading):
    row = {"section_names": list(SECTIONS), "sections": list(SECTIONS.values())}
    text = "\n\n".join(f"{heading.format(k)}\n\n{' '.join(v)}" for k, v in SECTIONS.items())
    [record] = read_file(tmp_path, "a.jsonl", jsonl([row]))
    assert document_from_text(text).sections == record.sections


def test_an_empty_text_is_refused():
    with pytest.raises(UnreadableError, match="no text"):
        document_from_text(" \n")


def test_a_text_file_needs_no_heavy_import(tmp_path):
    write(tmp_path, {"a.txt": "Ice melts."})
    code = (
        "import sys; from extabs_core.sources import read_documents;"
        "[paper] = read_documents(sys.argv[1]); print(paper.id, *sys.modules)"
    )
    command = [sys.executable, "-c", code, str(tmp_path / "a.txt")]
    name, *modules = subprocess.check_output(command, text=True).split()
    assert name == "a"
    assert {"lxml", "pyarrow", "pypdfium2", "pylatexenc", "numpy"}.isdisjoint(modules)


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.xml", "a.jsonl"])
def test_a_text_far_past_the_sentence_limit_is_refused_unparsed(tmp_path, name):
    text = "It is here.\n\n" * (3 * MAX_SENTENCES)
    content = jsonl([{"text": text}]) if name == "a.jsonl" else text
    assert outcomes(read_file(tmp_path, name, content)) == ["too long"]


def test_a_text_at_the_sentence_limit_is_read():
    document = document_from_text("Lee et al. dig here.\n\n" * MAX_SENTENCES)
    assert len(document.sections[0].sentences) == MAX_SENTENCES


@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.tex", "a.jsonl"])
def test_a_stray_byte_in_utf_8_is_named(tmp_path, name):
    wrap = {"a.tex": tex, "a.jsonl": lambda text: jsonl([{"text": text}])}.get(name, str)
    content = wrap("So α is Lee's.").encode().replace(b"'", b"\x92")
    [reject] = read_file(tmp_path, name, content)
    assert reject.reason == "mixed encodings"
    assert "Line 1" in reject.detail
