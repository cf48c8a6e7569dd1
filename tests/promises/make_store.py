"""Writes the fixture of a new format version into the current folder. Old ones never change.

Run it in an empty folder whose path may be published, with PYTHONPATH=CHECKOUT:CHECKOUT/tests.
"""

import json
from pathlib import Path

from support.corpus import record, write_records
from support.models import tiny_model
from support.running import command

SETTINGS = """\
extractor: {kind: encoder, model: bert, max_tokens: 128, trees: {rounds: 5}}
abstractor: {kind: bart, model: bart, source_tokens: 64, target_tokens: 16}
split: {validation_share: 0.4, test_share: 0.1}
promotion: {min_papers: 3}
citations: {encoder: {model: bert, tokens: 64}, gru: {size: 4, max_epochs: 1}, seeds: 1}
"""


def printed(*arguments):
    process = command(*arguments, "--json", check=True)
    return [json.loads(line) for line in process.stdout.splitlines()]


def main():
    papers = [record(number, citations=number % 5, year=2000 + number) for number in range(24)]
    write_records(Path("papers.jsonl"), papers)
    write_records(Path("new.jsonl"), [record(100)])
    for architecture in ("bert", "bart"):
        tiny_model(architecture, Path(architecture))
    Path("settings.yaml").write_text(SETTINGS)
    options = ["papers.jsonl", "--config", "settings.yaml"]
    (run,) = printed("run", *options, "--store", "store")
    (study,) = printed("study", "citations", *options, "--store", "../study")
    Path(study["model"]).rename("predictor")
    (summary,) = printed("summarize", "new.jsonl", "--store", "store", "--method", "extract")
    (prediction,) = printed("predict", "new.jsonl", "--model", "predictor")
    gave = {"scores": run["scores"], "summary": summary["summary"], "value": prediction["value"]}
    Path("gave.json").write_text(json.dumps(gave, indent=1))


if __name__ == "__main__":
    main()
