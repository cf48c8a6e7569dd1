"""The encoder extractor, beside the same encoder in fp32 on every sentence.

Usage: python benchmarks/extracting.py SOURCE MODEL [PAPERS]

MODEL is the folder of a model with an `encoder` extractor, such as that of the `cpu` preset. Both
times include the trees, whose odds the encoder corrects.
"""

import sys
from dataclasses import replace
from pathlib import Path
from unittest.mock import patch

import torch
from measuring import print_difference, print_hardware, print_ratio, read_papers, wall_seconds

from extabs_core.extractors import encoder
from extabs_core.extractors.selection import extract
from extabs_core.settings.models import Budget
from extabs_core.summarizing.bundle import EXTRACTOR
from extabs_core.summarizing.summarizer import Model
from extabs_core.training import hardware


def timed(extractor, papers):
    bodies, views = [paper.body for paper in papers], []
    extractor.assess(bodies[:1])
    seconds = wall_seconds(lambda: views.extend(extractor.assess(bodies)))
    summaries = [extract(*one, Budget()).sentences for one in zip(bodies, views, strict=True)]
    return 1000 * seconds / len(papers), summaries


def main(source, model, count="60"):
    papers, folder = read_papers(source, int(count)), Path(model)
    shortlisted = encoder.load(folder / EXTRACTOR, Model(folder).bundle.extractor, "cpu")
    everything = replace(shortlisted, windows=replace(shortlisted.windows, shortlist=sys.maxsize))
    shortlisted.trees.assess([paper.body for paper in papers])  # Neither pays for learning stems.
    ours, our_summaries = timed(shortlisted, papers)
    with patch.object(hardware, "fast_dtype", lambda _: torch.float32):
        theirs, their_summaries = timed(everything, papers)
    print_hardware()
    print_ratio("Extractor inference", "every sentence", ours, theirs, "ms a paper")
    print_difference(our_summaries, their_summaries, papers)


if __name__ == "__main__":
    main(*sys.argv[1:])
