import csv
import datetime
import gzip
import io
import json
import struct

import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from support.sources import ROWS, body, jsonl, outcomes, read, read_file, tarred, zipped


def delimited(delimiter=",", rows=ROWS):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([rows[0], *(row.values() for row in rows)])
    return text.getvalue()


def parquet(rows=ROWS):
    buffer = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), buffer)
    return buffer.getvalue()


SAME_TABLE = {
    "lines.txt": jsonl(),
    "blank-lines.jsonl": jsonl().replace("\n", "\r\n\r\n"),
    "bom.JSONL": jsonl().encode("utf-8-sig"),
    "wide.jsonl": jsonl().encode("utf-16"),
    "latin.jsonl": jsonl().encode("latin-1"),
    "packed.jsonl.gz": gzip.compress(jsonl().encode()),
    "unpacked.jsonl.gz": jsonl(),
    "packed.zip": zipped({"corpus/a.txt": jsonl(), "__MACOSX/._a.txt": "x", "README.md": "Hi."}),
    "packed.tar.gz": tarred({"./a.parquet": parquet()}),
    "array.json": json.dumps(ROWS),
    "wrapped.json": json.dumps({"data": ROWS}, indent=2),
    "counted.json": json.dumps({"data": ROWS, "total": 2, "links": [{"next": None}]}),
    "objects.jsonl": "".join(json.dumps(row, indent=2) for row in ROWS),
    "commas.csv": delimited(),
    "semicolons.csv": "sep=;\n" + delimited(";"),
    "titled.csv": "Our papers,,,\n\n"
    + delimited().replace("id,title,text", "ID, Title, TEXT")
    + ",,,\n",
    "latin.csv": delimited().encode("cp1252"),
    "tabs.tsv": delimited("\t"),
    "spreadsheet.txt": delimited("\t").encode("utf-16"),
    "table.parquet": parquet(),
    "download": parquet(),
}
BROKEN_FILES = {
    "arxiv-dataset.zip": ("<!DOCTYPE html><html>Not found</html>", "web page"),
    "cut.zip": (zipped({"a.jsonl": jsonl()})[:-30], "damaged"),
    "cut.jsonl.gz": (gzip.compress(jsonl().encode())[:-20], "damaged"),
    "cut.parquet": (parquet()[:-20], "damaged"),
    "cut.json": (json.dumps(ROWS)[:20], "row 1"),
    "prose.jsonl": ("Ice melts.\nSeas rise.\n", "not valid JSON"),
    "columns.jsonl": (jsonl([{"words": "a", "gist": "b"}] * 30), "'words', 'gist'"),
    "columns.csv": ("A title\nwords;gist\na;b\n", "'words', 'gist'"),
    "twice.csv": ("text,Text\na,b\n", "Two columns"),
    "empty.csv": ("id,text\n", "no rows"),
    "paper.docx": (zipped({"word/document.xml": "<a/>"}), "Export it"),
    "picture.txt": (bytes(range(256)), "binary"),
}


@pytest.mark.parametrize("name", SAME_TABLE)
def test_every_way_of_saving_gives_the_same_documents(tmp_path, name):
    expected = read_file(tmp_path, "clean.jsonl", jsonl())
    assert body(expected[0]) == ["Müller saw foam.", "It fell."]
    assert read_file(tmp_path, name, SAME_TABLE[name]) == expected


@pytest.mark.parametrize("name", BROKEN_FILES)
def test_a_broken_file_is_one_reject_that_names_the_cause(tmp_path, name):
    content, cause = BROKEN_FILES[name]
    [reject] = read_file(tmp_path, name, content)
    assert (reject.where, reject.reason) == (name, "unreadable file")
    assert cause in reject.detail


def test_a_mapped_column_must_exist(tmp_path):
    [reject] = read_file(tmp_path, "a.jsonl", jsonl(), abstract="gist")
    assert "no column 'gist'" in reject.detail


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('{"id": "bad", "sections": [[""]]}', "empty body"),
        ('{"id": "bad", "text": 7}', "empty body"),
        ('{"id": "bad", "text": "cut', "malformed row"),
        ("[1]", "malformed row"),
        ('{"id": "bad"}', "missing column"),
    ],
)
def test_a_bad_row_is_one_reject_between_its_neighbours(tmp_path, line, reason):
    results = read_file(tmp_path, "a.jsonl", f"{jsonl(ROWS[:1])}{line}\n{jsonl(ROWS[1:])}")
    assert outcomes(results) == ["p1", reason, "p2"]
    assert results[1].where == "a.jsonl, line 2"


@pytest.mark.parametrize("line", ["b,Ice melts, seas rise.", "b", 'b,"Ice" melts.'])
def test_a_csv_row_with_bad_quoting_is_not_misread(tmp_path, line):
    results = read_file(tmp_path, "a.csv", f"id,text\na,We open.\n{line}\nc,We end.\n")
    assert outcomes(results) == ["a", "malformed row", "c"]


@pytest.mark.parametrize("save", [jsonl, json.dumps, lambda rows: delimited(rows=rows)])
def test_rows_longer_than_any_buffer(tmp_path, save):
    rows = [{"id": name, "text": "It is long. " * 12_000 + "It is é."} for name in "abc"]
    papers = read_file(tmp_path, "long.txt", save(rows).encode("cp1252"))
    assert [(len(body(paper)), body(paper)[-1]) for paper in papers] == [(12_001, "It is é.")] * 3


def test_extra_columns_are_json_values(tmp_path):
    row = {"text": "Ice melts.", "day": datetime.date(2020, 1, 2), "score": float("nan")}
    assert read_file(tmp_path, "a.parquet", parquet([row]))[0].extra == {
        "day": "2020-01-02",
        "score": None,
    }
    [paper] = read_file(tmp_path, "a.csv", "id,text,n,x,code,gap\n1.10,Ice melts.,12,0.5,007,\n")
    assert (paper.id, paper.extra) == ("1.10", {"n": 12, "x": 0.5, "code": "007", "gap": None})


def test_a_saved_hugging_face_dataset(tmp_path):
    datasets = pytest.importorskip("datasets")
    splits = {"train": ROWS[:1], "validation": ROWS[1:]}
    saved = {split: datasets.Dataset.from_list(rows) for split, rows in splits.items()}
    datasets.DatasetDict(saved).save_to_disk(tmp_path)
    assert outcomes(read(tmp_path)) == ["p1", "p2"]


def test_a_damaged_arrow_file_is_a_reject(tmp_path):
    buffer, table = io.BytesIO(), pa.table({"text": ["Ice melts.", "Seas rise."]})
    with pa.ipc.new_stream(buffer, table.schema) as writer:
        writer.write_table(table)
    offsets, far = struct.pack("<3i", 0, 10, 20), struct.pack("<3i", 0, 2**30, 20)
    results = read_file(tmp_path, "a.arrow", buffer.getvalue().replace(offsets, far))
    assert outcomes(results) == ["unreadable file"]


@pytest.mark.parametrize("index", [("", ""), (",", "0,")])
def test_a_cell_that_is_a_column_name_makes_no_header(tmp_path, index):
    table = "{}title,Manuscript,type\n{}Ice,It melts.,Article\n".format(*index)
    [reject] = read_file(tmp_path, "a.csv", table)
    assert "'title', 'Manuscript', 'type'" in reject.detail


@pytest.mark.parametrize(
    "content",
    [
        json.dumps({"data": ROWS, "test": ROWS}),
        json.dumps({"data": ROWS, "total": 2})[:-3],
        jsonl([{"data": ROWS}] * 2),
    ],
    ids=["second list", "cut", "second object"],
)
def test_papers_after_a_wrapped_array_are_not_lost_in_silence(tmp_path, content):
    assert outcomes(read_file(tmp_path, "a.json", content)) == ["p1", "p2", "unreadable file"]


@pytest.mark.parametrize("title", ["Reports", "Reports, December", "By Lee; Kim; Ng; and Ito"])
def test_a_title_is_not_listed_as_the_columns(tmp_path, title):
    [reject] = read_file(tmp_path, "a.csv", f"{title}\nRef;Brief;Page\n1;Ice.;It melts, fast.\n")
    assert "'Ref', 'Brief', 'Page'" in reject.detail


def test_a_note_above_the_header_may_have_more_commas_than_it(tmp_path):
    table = "Exported by Lee, Kim, Ng, and Ito\nid,text\np1,Ice melts.\n"
    assert outcomes(read_file(tmp_path, "papers.csv", table)) == ["p1"]
