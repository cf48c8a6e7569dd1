"""How each stage of the `fast` preset grows with the corpus, and what Dask and the cache save.

Usage: python benchmarks/scaling.py SOURCE [--small 2000] [--large 20000]

The papers are recombined from those of SOURCE: each keeps one paper's abstract, first and last
section, and takes the sections between from another. Peak memory is read from Linux's /proc.
"""

import argparse
import json
import random
from pathlib import Path
from tempfile import TemporaryDirectory

from measuring import print_hardware, print_ratio, read_papers
from stages import costs_of

from extabs_core.settings.loading import load_settings

PER_DOCUMENT = ("clean", "label", "extract")


def write_recombined(papers, numbers, path):
    path.parent.mkdir(exist_ok=True)
    with path.open("w") as file:
        for number in numbers:
            frame, filling = random.Random(number).sample(papers, 2)
            outer, inner = (
                list(zip(one.body.section_names, one.body.sections, strict=True))
                for one in (frame, filling)
            )
            names, sections = zip(outer[0], *inner[1:-1], outer[-1], strict=True)
            record = {"article_id": f"paper-{number}", "title": frame.body.title}
            parts = {"abstract_text": frame.abstract, "section_names": names, "sections": sections}
            print(json.dumps(record | parts), file=file)


def print_growth(small, large):
    print("| Stage | Seconds | Times | Peak MB | Times |\n" + "| --- " * 5 + "|")
    for stage, (few, many) in {name: (small[name], large[name]) for name in small}.items():
        cells = [
            f"{a:.{n}f} to {b:.{n}f} | {b / a:.2f}"
            for a, b, n in zip(few, many, (1, 0), strict=False)
        ]
        print(f"| {stage} | {' | '.join(cells)} |", flush=True)


def print_dask(source, store, alone):
    settings = load_settings("fast", changes=["compute.workers=2"])
    spread = costs_of(source, store, settings, until="extract", forced=PER_DOCUMENT)
    assert all(spread[stage].digest == alone[stage].digest for stage in PER_DOCUMENT)
    ours, theirs = (sum(one[stage].seconds for stage in PER_DOCUMENT) for one in (spread, alone))
    for stage in PER_DOCUMENT:
        print_ratio(f"{stage} on Dask", "one", spread[stage].seconds, alone[stage].seconds, "s")
    print_ratio("Two Dask workers, with the same digests", "one process", ours, theirs, "s")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--small", type=int, default=2000)
    parser.add_argument("--large", type=int, default=20_000)
    options = parser.parse_args()
    papers, settings, costs = read_papers(options.source), load_settings("fast"), []
    print_hardware()
    with TemporaryDirectory() as scratch:
        for size in (options.small, options.large):
            source, store = Path(scratch, f"papers-{size}"), Path(scratch, f"store-{size}")
            write_recombined(papers, range(size), source / "first.jsonl")
            costs.append(costs_of(source, store, settings))
        print_growth(*costs)
        stored = sum(file.stat().st_size for file in store.rglob("*") if file.is_file())
        print(f"The store of {size} papers: {stored / 1e6:.0f} MB", flush=True)
        print_dask(source, store, costs[-1])
        write_recombined(papers, range(size, size + size // 100), source / "later.jsonl")
        added = costs_of(source, store, settings, until="label")
        for stage in ("clean", "label"):
            cost, share = added[stage], added[stage].seconds / costs[-1][stage].seconds
            shards = f"{cost.shards_built} of {cost.shards} shards"
            print(f"With 1% more papers, {stage} builds {shards}, in {share:.1%} of the time")


if __name__ == "__main__":
    main()
