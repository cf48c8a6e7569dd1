import gzip

import pytest

from extabs_core.settings.reading import Columns
from extabs_core.sources import iter_items, list_source
from support.data import real
from support.sources import body, jsonl, outcomes, read, read_file, tarred, tex, write, zipped

PAPER = {
    "main.tex": tex(r"\input{parts/intro}\includegraphics{plot}"),
    "parts/intro.tex": r"\section{Introduction} Cats purr \input{value.txt} times.",
    "value.txt": "12",
    "supplement.tex": tex("We add more.", "Supplement"),
    "main.pdf": "compiled",
    "plot.pdf": "a figure",
    "figures/unused.pdf": "a figure",
    "README.md": "Run make.",
}


def inside(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


@pytest.mark.parametrize(
    ("files", "source"),
    [
        (inside("2411.1v2", PAPER), "2411.1v2"),
        (inside("2411.1v2", {**PAPER, "notes.md": "To do.", "data.csv": "x,y"}), ""),
        ({"2411.1v2.tar.gz": tarred(PAPER)}, "2411.1v2.tar.gz"),
        ({"2411.1v2": tarred(PAPER)}, "2411.1v2"),
        ({"2411.1v2.zip": zipped(inside("src", PAPER))}, ""),
        ({"2411.1v2.gz": gzip.compress(tex("Cats purr 12 times.").encode())}, ""),
        ({"bulk.tar.gz": tarred({"2411/2411.1v2.gz": tarred(PAPER)})}, ""),
    ],
)
def test_one_paper_however_it_is_packed(tmp_path, files, source):
    [paper] = read(write(tmp_path, files) / source)
    assert (paper.id, body(paper)) == ("2411.1v2", ["Cats purr 12 times."])


def test_a_named_file_is_the_root(tmp_path):
    write(tmp_path, PAPER)
    assert body(read(tmp_path / "main.tex")[0]) == ["Cats purr 12 times."]
    assert body(read(tmp_path / "supplement.tex")[0]) == ["We add more."]


def test_a_folder_may_mix_formats(tmp_path):
    loose = {"a.tex": tex(), "b.tex": tex(title="Dogs"), "c.md": "Go.", "d.txt": jsonl()}
    write(tmp_path, {**loose, **inside("e", PAPER), **inside("f", PAPER)})
    assert sorted(outcomes(read(tmp_path))) == ["a", "b", "c", "e", "f", "p1", "p2"]


def test_one_tex_file_does_not_hide_the_papers_beside_it(tmp_path):
    files = {"a.tex": tex(), "b.md": "Go."}
    assert outcomes(read(write(tmp_path, files))) == ["a", "b"]
    assert outcomes(read_file(tmp_path, "c.zip", zipped(files))) == ["a", "b"]


@pytest.mark.parametrize(
    "files",
    [
        {"preprint.tex": tex(), "journal.tex": tex("Cats purr softly.")},
        {
            "preprint.tex": tex(r"\input{text}"),
            "journal.tex": tex(r"\input{text}", "On cats"),
            "text.tex": r"\section{Cats} Cats purr.",
        },
    ],
)
def test_versions_of_a_paper_are_one(tmp_path, files):
    assert outcomes(read(write(tmp_path, inside("cats", files)))) == ["cats"]


def test_an_archive_reaches_nothing_outside_itself(tmp_path):
    files = {"main.tex": tex(r"Cats purr. \input{../outside}"), "../outside.tex": "It leaks."}
    [result] = read_file(tmp_path / "papers", "a.tar.gz", tarred(files))
    assert "It leaks" not in repr(result)
    assert [path.name for path in tmp_path.rglob("*")] == ["papers", "a.tar.gz"]


def test_each_real_folder_is_one_paper():
    papers = iter_items(list_source(str(real("latex"))), Columns())
    assert sorted(item.name for item in papers) == sorted(p.name for p in real("latex").iterdir())


@pytest.mark.parametrize(
    "name", ["supply_chain", "dose_response", "land_cover", "si_wires", "land_cover/main"]
)
def test_a_subject_in_a_name_makes_no_side_document(tmp_path, name):
    third = tex(title="Immune Response to Template Matching")
    write(tmp_path, {"a.tex": tex(), "b.tex": tex(title="Dogs"), f"{name}.tex": third})
    assert sorted(outcomes(read(tmp_path))) == ["a", "b", name.partition("/")[0]]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("cats_supp", "More"),
        ("cover_letter", "Dear editor"),
        ("response_to_reviewers_2", "Thanks"),
        ("iclr_response", ""),
        ("acl_template", "Instructions for ACL Proceedings"),
        ("cats_old", "Cats"),
    ],
)
def test_a_side_document_is_no_second_paper(tmp_path, name, title):
    files = {"discovery.tex": tex(), f"{name}.tex": tex("It is long. " * 50, title)}
    [paper] = read(write(tmp_path, inside("cats", files)))
    assert (paper.id, body(paper)) == ("cats", ["Cats purr loudly."])


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("iron_supplement", "Iron as a Dietary Supplement"),
        ("appendicitis", "Supporting Inference in Surgery"),
        ("faces", "A Deformable Template for Faces"),
    ],
)
def test_a_title_and_an_abstract_outweigh_the_words_of_a_side_document(tmp_path, name, title):
    paper = tex(r"\begin{abstract}It works.\end{abstract}We tried it.", title)
    write(tmp_path, {"a.tex": tex(), "b.tex": tex(title="Dogs"), f"{name}.tex": paper})
    assert set(outcomes(read(tmp_path))) == {"a", "b", name}


@pytest.mark.parametrize("name", ["arxiv_template", "cats_response", "letter_to_editor_reply"])
def test_a_doubtful_root_is_no_second_paper_beside_a_main_one(tmp_path, name):
    other = tex(r"\begin{abstract}Put it here.\end{abstract}It is long.", "Your title")
    [paper] = read(write(tmp_path, inside("cats", {"main.tex": tex(), f"{name}.tex": other})))
    assert body(paper) == ["Cats purr loudly."]


def test_a_word_file_in_a_papers_own_folder_is_no_reject(tmp_path):
    write(tmp_path, inside("cats", {"purring.tex": tex(), "letter.docx": "x"}))
    assert outcomes(read(tmp_path)) == ["cats"]
