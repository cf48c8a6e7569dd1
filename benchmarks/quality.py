"""Trains the presets on a corpus, and prints every system's scores on its test papers.

Usage: python benchmarks/quality.py SOURCE [--presets fast cpu] [--also SOURCE...] [--store URL]

The runs are cached in the store, so the command goes on where it was stopped. `--also` applies the
first preset's model, unchanged, to every paper of other corpora.
"""

import argparse
import json
import subprocess
import sys
from pathlib import Path

import extabs
from extabs_core.defaults import DEFAULT_STORE

EXTABS = Path(sys.executable).with_name("extabs")
MEASURES = ("rouge1", "rouge2", "rougeLsum")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--presets", nargs="+", default=["fast", "cpu"])
    parser.add_argument("--also", nargs="*", default=[])
    parser.add_argument("--store", default=DEFAULT_STORE)
    options = parser.parse_args()

    runs = {preset: run(options.source, preset, options.store) for preset in options.presets}
    print("| Preset | System | Protocol | R-1 | R-2 | R-Lsum | Words | Repeats | Unsupported |")
    print("| --- " * 9 + "|")
    for number, (preset, outcome) in enumerate(runs.items()):
        for system, row in outcome["scores"].items():
            if number == 0 or system in {"extract", "abstract"}:
                rest = f"{row['words']:.0f} | {row['repetition']:.1f}% | {row['unsupported']:.1f}%"
                print(f"| {preset} | {system} | {row['protocol']} | {cells(row)} | {rest} |")
    model = extabs.load_model(runs[options.presets[0]]["model"])
    for source in options.also:
        transfer(model, source)


def run(source, preset, store):
    command = [EXTABS, "run", source, "--preset", preset, "--name", preset, "--store", store]
    return json.loads(subprocess.check_output([*command, "--until", "evaluate", "--json"]))


def transfer(model, source):
    read = extabs.read_all(source)
    papers = [one for one in read if isinstance(one, extabs.Document) and one.abstract]
    references = [[sentence.readable for sentence in paper.abstract] for paper in papers]
    print(f"\n{Path(source).name}, {len(papers)} papers, reference-free:")
    for method in ("lead", "lexrank", "salience", "extract"):
        summaries = [extabs.summarize(one, model=model, method=method).sentences for one in papers]
        print(f"| {method} | {cells(extabs.score(summaries, references).model_dump())} |")


def cells(row):
    margins = {name: (high - low) / 2 for name, (low, high) in row["intervals"].items()}
    return " | ".join(f"{row[name]:.1f} ±{margins[name]:.1f}" for name in MEASURES)


if __name__ == "__main__":
    main()
