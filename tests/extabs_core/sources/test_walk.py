import gzip
import io
import pickle
import tarfile
import tracemalloc

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from fsspec.implementations.local import LocalFileOpener

from extabs_core.readers.limits import MAX_ARCHIVE_FILES, MAX_DOCUMENT_BYTES
from extabs_core.settings.reading import Columns
from extabs_core.sources import iter_items, list_source, read_item
from support.sources import ROWS, jsonl, outcomes, read, read_file, tarred, tex, write, zipped


def items(source):
    return iter_items(list_source(str(source)), Columns())


@pytest.mark.parametrize(
    ("name", "split"),
    [
        ("train.txt", "train"),
        ("arxiv_val.jsonl", "validation"),
        ("data/test-00000-of-00001.jsonl", "test"),
        ("Dev/part.jsonl", "validation"),
        ("train/test.jsonl", "test"),
        ("latest.jsonl", None),
        ("train_and_test.jsonl", None),
    ],
)
def test_a_table_is_named_for_its_split(tmp_path, name, split):
    assert {item.split for item in items(write(tmp_path, {name: jsonl()}))} == {split}


def test_a_paper_takes_its_split_from_its_folder_only(tmp_path):
    files = {"test.md": "Go.", "test.tar.gz": tarred({"a.tex": tex()}), "train/a.tex": tex()}
    found = {item.where: item.split for item in items(write(tmp_path, files))}
    assert found == {"test.md": None, "test.tar.gz": None, "train/a.tex": "train"}


def test_a_split_column_wins(tmp_path):
    write(tmp_path, {"train.csv": "text,Split\nIce melts.,dev\nSeas rise.,\n"})
    assert [item.split for item in items(tmp_path)] == ["validation", "train"]


def test_a_digest_covers_the_document_and_not_its_place(tmp_path):
    def digests(folder, files):
        return {item.digest for item in items(write(tmp_path / folder, files))}

    table, paper = digests("a", {"x.jsonl": jsonl()}), digests("b", {"x.md": "Go."})
    assert table == digests("c", {"y.jsonl.gz": gzip.compress(jsonl(ROWS[::-1]).encode())})
    assert table.isdisjoint(digests("d", {"test.jsonl": jsonl()}))
    assert paper == digests("e", {"deeper/x.md": "Go."})
    assert len(paper | digests("f", {"y.md": "Go."}) | digests("g", {"x.txt": "Go."})) == 3


def test_items_can_be_read_in_another_process(tmp_path):
    write(tmp_path, {"a.jsonl": jsonl(), "b/main.tex": tex(), "c.zip": "broken"})
    copies = pickle.loads(pickle.dumps(list(items(tmp_path))))
    results = [read_item(item, Columns()) for item in copies]
    assert outcomes(results) == ["b", "p1", "p2", "unreadable file"]


def test_files_of_one_name_get_different_ids(tmp_path):
    write(tmp_path, dict.fromkeys(["a/paper.md", "b/paper.md", "b/2411.1v2.md"], "Ice melts."))
    assert outcomes(read(tmp_path)) == ["a/paper.md", "2411.1v2", "b/paper.md"]


@pytest.mark.parametrize("name", ["a.zip", "a.tar.gz", "a.jsonl.gz", "a.parquet", "a.tex"])
@pytest.mark.parametrize("good_reads", [0, 1])
def test_a_failing_file_system_is_no_reject(tmp_path, monkeypatch, name, good_reads):
    pq.write_table(pa.Table.from_pylist(ROWS), tmp_path / "a.parquet")
    files = {"a.jsonl": jsonl()}
    packed = {"a.zip": zipped(files), "a.tar.gz": tarred(files), "a.tex": tex()}
    write(tmp_path, {**packed, "a.jsonl.gz": gzip.compress(jsonl().encode())})
    listing, reads = list_source(str(tmp_path / name)), iter(range(good_reads))

    def read_then_fail(file, size):
        if next(reads, None) is None:
            raise ConnectionResetError("gone")
        return file.f.read(size)

    monkeypatch.setattr(LocalFileOpener, "read", read_then_fail)
    with pytest.raises(ConnectionResetError):
        list(iter_items(listing, Columns()))


@pytest.mark.parametrize("name", ["train.txt", "train.json"])
def test_a_table_in_a_zip_streams(tmp_path, name):
    lines = jsonl([{"text": "Ice melts. " * 1000}] * 2000)
    table = lines if name == "train.txt" else f"[{','.join(lines.splitlines())}]"
    stream = items(write(tmp_path, {"corpus.zip": zipped({name: table})}))
    next(stream)
    tracemalloc.start()
    rest, peak = sum(1 for _ in stream), tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert rest == 1999
    assert peak < len(table) / 10


@pytest.mark.parametrize(
    ("name", "head", "tail", "expected"),
    [
        ("a.txt.gz", "", "", ["too large"]),
        ("a.jsonl.gz", '{"text": "', '"}\n' + jsonl(), ["too large", "p1", "p2"]),
        ("a.json.gz", '[{"text": "', '"}]', ["too large"]),
        ("a.csv.gz", "id,text\na,", "\n", ["too large"]),
    ],
)
def test_a_document_past_the_limit_is_refused(tmp_path, name, head, tail, expected):
    megabytes = gzip.compress(b"word " * 200_000) * (MAX_DOCUMENT_BYTES // 1_000_000 + 1)
    content = gzip.compress(head.encode()) + megabytes + gzip.compress(tail.encode())
    assert outcomes(read_file(tmp_path, name, content)) == expected


@pytest.mark.parametrize("pack", [zipped, tarred])
def test_only_one_papers_archive_has_a_limit_on_files(tmp_path, pack):
    figures = {f"{number}.png": "" for number in range(MAX_ARCHIVE_FILES)}
    assert outcomes(read_file(tmp_path, "a", pack({"main.tex": tex(), **figures}))) == ["too large"]
    assert outcomes(read_file(tmp_path, "b", pack({"a.jsonl": jsonl(), **figures}))) == ["p1", "p2"]


def test_a_tar_is_refused_at_the_header_that_passes_the_limit(tmp_path):
    member = tarfile.TarInfo("data.bin")
    member.size = 10**10
    assert outcomes(read_file(tmp_path, "a.tar.gz", gzip.compress(member.tobuf()))) == ["too large"]


def test_nesting_ends(tmp_path):
    content = jsonl().encode()
    for _ in range(10):
        content = gzip.compress(content)
    assert "nested too deeply" in read_file(tmp_path, "a.gz", content)[0].detail


@pytest.mark.parametrize(
    ("text", "titles"),
    [("Ice melts.", [""]), ("# Ice\n\nIt melts.", ["Ice"]), (jsonl(), ["Café", "Ice"])],
)
def test_standard_input(monkeypatch, text, titles):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(text.encode())))
    assert [paper.title for paper in read("-")] == titles


@pytest.mark.parametrize("suffix", [".txt", ".tex"])
def test_papers_in_two_archives_get_different_ids(tmp_path, suffix):
    archive = zipped({f"1{suffix}": tex(), f"2{suffix}": tex(title="Dogs")})
    write(tmp_path, {"test.zip": archive, "train.zip": archive})
    assert outcomes(read(tmp_path)) == ["1", "2", f"train.zip/1{suffix}", f"train.zip/2{suffix}"]
