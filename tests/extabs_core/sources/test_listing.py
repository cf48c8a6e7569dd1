import fsspec
import pytest

from extabs_core.errors import InputError
from extabs_core.sources import list_source
from support.sources import jsonl, outcomes, read, tex, write


def names(source):
    return [file.name for file in list_source(str(source))]


@pytest.fixture
def hub(tmp_path, monkeypatch):
    """A folder that answers for hf:// URLs."""
    from fsspec.implementations.dirfs import DirFileSystem

    class Hub(DirFileSystem):
        protocol = "hf"

    local, usual = Hub(str(tmp_path), fsspec.filesystem("file")), fsspec.filesystem
    monkeypatch.setattr(
        fsspec,
        "filesystem",
        lambda name, **options: local if name == "hf" else usual(name, **options),
    )
    return tmp_path / "datasets"


def test_only_files_that_may_hold_papers_are_listed(tmp_path):
    left_out = ["README.md", "LICENSE.txt", ".a.txt", ".git/a.txt", "__MACOSX/a.txt", "a.png"]
    store = ["store/extabs-store.json", "store/clean/a.parquet"]
    write(tmp_path, dict.fromkeys(["b/c.PDF", "a [1].md", *left_out, *store], "x"))
    assert names(tmp_path) == ["a [1].md", "b/c.PDF"]
    assert names(tmp_path / "README.md") == ["README.md"]


def test_a_stamp_follows_a_link_to_its_file(tmp_path):
    write(tmp_path, {"blob": "Ice melts.", "papers/.keep": ""})
    (tmp_path / "papers/a.txt").symlink_to(tmp_path / "blob")
    [before] = list_source(str(tmp_path / "papers"))
    write(tmp_path, {"blob": "Seas rise a lot."})
    [after] = list_source(str(tmp_path / "papers"))
    assert (before.size, after.size) == (10, 16)
    assert before.stamp != after.stamp


def test_a_lone_tex_file_brings_only_what_it_may_input(tmp_path):
    main = tex(r"\input{parts/intro} \input{../outside}")
    others = ["paper/parts/end2.tex", "paper/main.bbl", "paper/other.tex", "outside.tex"]
    write(tmp_path, dict.fromkeys(others, "x"))
    write(tmp_path, {"paper/main.tex": main, "paper/parts/intro.tex": r"\input{parts/end\n}"})
    listed = names(tmp_path / "paper/main.tex")
    assert listed == ["main.bbl", "main.tex", "parts/end2.tex", "parts/intro.tex"]


@pytest.mark.parametrize(("name", "cause"), [("gone", "no such file"), ("", "holds no file")])
def test_a_missing_or_empty_source_is_refused(tmp_path, name, cause):
    with pytest.raises(InputError, match=cause):
        list_source(str(tmp_path / name))


@pytest.mark.parametrize("source", ["lab/papers", "hf://datasets/lab/papers"])
def test_a_dataset_by_name(hub, source):
    write(hub / "lab/papers", {"data/train-00000-of-00001.jsonl": jsonl(), "README.md": "Card."})
    assert outcomes(read(source)) == ["p1", "p2"]


def test_a_dataset_with_several_configurations_asks_for_one(hub):
    write(hub / "lab/papers", {"long/train.jsonl": jsonl(), "short/train.jsonl": jsonl()})
    with pytest.raises(InputError, match="hf://datasets/lab/papers/long"):
        list_source("lab/papers")
    assert names("hf://datasets/lab/papers/long") == ["train.jsonl"]


def test_a_paper_may_be_named_like_a_licence(tmp_path):
    papers = ["copying-mechanism.pdf", "license_plate_recognition.pdf", "readme_mining.md"]
    left_out = ["LICENSE-MIT.txt", "license.md", "README_zh.md", "00README.json"]
    left_out += ["Readme_first.txt", "readme-data.md", "readme.zh.md"]
    assert names(write(tmp_path, dict.fromkeys([*papers, *left_out], "x"))) == papers


@pytest.mark.parametrize("other", ["c.md", "c.tex"])
def test_a_word_file_is_a_reject_until_it_is_exported(tmp_path, other):
    write(tmp_path, {"a.docx": "x", "b.doc": "x", "c.docx": "x", "~$a.docx": "x", other: tex()})
    results = read(tmp_path)
    assert sorted(outcomes(results)) == ["c", "unreadable file", "unreadable file"]
    assert sum("Export it" in repr(result) for result in results) == 2
