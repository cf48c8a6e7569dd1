import json
import subprocess

import pytest

from support.corpus import record, write_records
from support.running import EXTABS, command

TEXT = """Introduction

Glaciers in Zürich lose mass in every warm summer [3]. We measure how
fast the glaciers lose their mass.

Conclusion

Rivers then carry far more sediment to the sea.
"""


@pytest.fixture
def paper(tmp_path):
    (tmp_path / "glaciers.txt").write_text(TEXT, "utf-8")
    return tmp_path / "glaciers.txt"


def lines(process):
    return [json.loads(line) for line in process.stdout.splitlines()]


def test_with_no_model_it_summarizes_at_once_and_says_how(paper):
    process = command("summarize", paper, "--sentences", 1, "--json", cwd=paper.parent)
    (summary,) = lines(process)

    assert "untrained method 'salience'" in process.stderr
    assert (summary["article_id"], summary["model"]) == ("glaciers", None)
    assert summary["summary"] == ["Glaciers in Zürich lose mass in every warm summer."]
    assert summary["evidence"] == [
        [{"section": "Introduction", "index": 0, "text": summary["summary"][0]}]
    ]
    assert list(paper.parent.iterdir()) == [paper]


@pytest.mark.parametrize(
    "arguments", [("summarize", "--method", "lexrank", "{}"), ("score", "{}", "{}")]
)
def test_an_empty_home_an_ascii_locale_and_no_heavy_library_are_enough(paper, arguments):
    plain = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    environment = {"HOME": str(paper.parent), "PYTHONPROFILEIMPORTTIME": "1", **plain}
    process = command(*(part.format(paper) for part in arguments), env=environment)

    imported = {line.split("|")[-1].strip() for line in process.stderr.splitlines()}
    assert process.returncode == 0
    assert "numpy" in imported
    assert not imported & {"prefect", "torch", "transformers", "lightgbm"}


def test_text_on_standard_input_and_its_own_record_give_the_same_summary(paper):
    as_record = command("read", paper).stdout
    summaries = {
        command("summarize", "-", "--method", "lexrank", "--words", 20, input=given).stdout
        for given in (TEXT, as_record)
    }
    assert len(summaries) == 1
    assert 0 < len(summaries.pop().split()) <= 20


def test_it_goes_on_past_bad_documents_and_ends_with_a_count(tmp_path):
    empty = record(2, sections=[[""]], section_names=["Introduction"])
    table = write_records(tmp_path / "papers.jsonl", [record(1), empty, record(3)])
    process = command("summarize", tmp_path / "absent.pdf", table, "--method", "lead", "--json")

    assert [line["article_id"] for line in lines(process)] == ["paper-1", "paper-3"]
    assert process.returncode == 2
    assert "absent.pdf: there is no such file" in process.stderr
    assert process.stderr.endswith("2 done, 2 rejected.\n")


def test_another_script_gets_a_warning():
    process = command("summarize", "-", "--method", "lead", input="Это статья на русском языке.")
    assert (process.returncode, "only English" in process.stderr) == (0, True)


def test_columns_can_be_mapped(tmp_path):
    (tmp_path / "notes.csv").write_text("Key;Memo;Year\n7;Ice melts. Seas rise.;2001\n")
    missed = command("read", tmp_path / "notes.csv")
    mapped = command("read", tmp_path / "notes.csv", "--column", "text=memo", "--column", "id=key")

    assert "'Key', 'Memo', 'Year'" in missed.stderr
    assert lines(mapped)[0]["sections"] == [["Ice melts.", "Seas rise."]]


def test_markers_stand_in_for_maths_on_request():
    process = command("read", "-", "--markers", input=r"Let $\alpha$ be small.")
    assert lines(process)[0]["sections"] == [["Let [math] be small."]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("--words", 5, "--sentences", 2), "not both"),
        (("--words", 0), "at least 1"),
        (("--method", "best"), "Choose from lead"),
        (("--method", "abstract"), "needs an abstractor"),
        (("--model", "nobody"), "neither a model's folder"),
    ],
)
def test_a_wrong_request_gets_one_message(paper, arguments, message):
    process = command("summarize", paper, *arguments, cwd=paper.parent)
    assert (process.returncode, process.stdout, process.stderr.count("\n")) == (2, "", 1)
    assert message in process.stderr


def test_score_prints_the_same_in_every_process(tmp_path):
    (tmp_path / "ours.txt").write_text("cats\nx\ny\n")
    (tmp_path / "theirs.txt").write_text("cats\ndogs\nmice\n")
    first, second = (
        command("score", "ours.txt", "theirs.txt", "--json", cwd=tmp_path) for _ in "ab"
    )

    assert first.stdout == second.stdout
    assert round(lines(first)[0]["rouge1"], 2) == 33.33
    assert {"rouge2", "rougeL", "rougeLsum", "signature"} < set(lines(first)[0])


def test_a_reader_that_stops_early_causes_no_traceback(tmp_path):
    table = write_records(tmp_path / "papers.jsonl", map(record, range(300)))
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([EXTABS, "read", table], **pipes) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""
