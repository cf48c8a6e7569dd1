"""BART through CTranslate2 in 8 bits, beside transformers' batched `generate` in fp32.

Usage: python benchmarks/generating.py SOURCE MODEL [PAPERS] [BEAMS]

MODEL is the folder of a model with a BART abstractor. Each paper gets one draft, with the same
beams and no editing. Neither time includes loading the model.
"""

import sys
from collections import Counter
from pathlib import Path
from unittest.mock import patch

import torch
from measuring import print_difference, print_hardware, print_ratio, read_papers, wall_seconds

from extabs_core.abstractors.abstractor import Abstractor
from extabs_core.settings.models import Budget
from extabs_core.summarizing.bundle import ABSTRACTOR
from extabs_core.summarizing.summarizer import Model
from extabs_core.training import hardware


def timed(folder, bundle, materials, **changes):
    generation = bundle.generation.model_copy(update={"edit": False, **changes})
    abstractor, drafts = Abstractor(folder / ABSTRACTOR, bundle.abstractor, generation, "cpu"), []
    seconds = wall_seconds(lambda: drafts.extend(abstractor.write(materials, Budget(), Counter())))
    return seconds / len(materials), drafts


def main(source, model, count="120", beams="2"):
    papers, folder = read_papers(source, int(count)), Path(model)
    loaded = Model(folder, device="cpu")
    materials = loaded.materials([paper.body for paper in papers])
    ours, our_drafts = timed(folder, loaded.bundle, materials, beams=int(beams), engine="auto")
    with patch.object(hardware, "fast_dtype", lambda _: torch.float32):
        theirs, their_drafts = timed(
            folder, loaded.bundle, materials, beams=int(beams), engine="transformers"
        )
    print_hardware()
    print_ratio(f"Generation with {beams} beams", "transformers", ours, theirs, "s a paper")
    print_difference(our_drafts, their_drafts, papers)


if __name__ == "__main__":
    main(*sys.argv[1:])
