"""Training the published pair classifier on real papers, beside a plain `Trainer`.

Usage: python benchmarks/training.py SOURCE [--papers 60] [--seeds 3] [--model NAME]

Both start from the same model and take the same examples, batch size and schedule. The peer keeps
the model's own dropout in attention, as a plain `Trainer` does. The two draw different batches, so
their losses are compared over several seeds.
"""

import argparse
from itertools import chain

import numpy as np
from measuring import print_hardware, read_papers
from trainers import with_extabs, with_plain_trainer
from transformers import AutoModelForSequenceClassification

from extabs_core.extractors.pair import PairEncoder, lightened
from extabs_core.extractors.tuning import encoder_task
from extabs_core.labelling.labels import label_paper
from extabs_core.settings.corpus import LabelSettings
from extabs_core.settings.models import ExtractorSettings, TrainingSettings
from extabs_core.training.context import Context


def trained(lessons, model, seed, *, plainly):
    training = TrainingSettings(
        batch_size=24, checkpoint_steps=10**6, attention_dropout=plainly, seed=seed
    )
    settings = ExtractorSettings(kind="pair", model=model, training=training)
    task, tokenizer = encoder_task(
        AutoModelForSequenceClassification, settings, Context(None), outputs=1
    )
    examples = [one for _, one in PairEncoder(tokenizer, settings.max_tokens).labelled(lessons)]
    held_out = len(examples) // 6
    train, tune = ([*chain(*part)] for part in (examples[held_out:], examples[:held_out]))
    if plainly:
        return with_plain_trainer(task, train, tune, training)[:2]
    return with_extabs(lightened(task), train, tune, training)[:2]


def print_row(name, ours, theirs):
    speeds = f"{ours[0]:.0f} against {theirs[0]:.0f}: {ours[0] / theirs[0]:.2f} times"
    print(f"| {name} | {speeds} | {ours[1]:.3f} against {theirs[1]:.3f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("source")
    parser.add_argument("--papers", type=int, default=60)
    parser.add_argument("--seeds", type=int, default=3)
    parser.add_argument("--model", default="sentence-transformers/all-MiniLM-L6-v2")
    options = parser.parse_args()
    papers = read_papers(options.source, options.papers)
    lessons, results = [(paper, label_paper(paper, LabelSettings())) for paper in papers], []
    print_hardware()
    print("| Seed | Tokens a second | Validation loss |\n" + "| --- " * 3 + "|")
    for seed in range(options.seeds):
        results.append([trained(lessons, options.model, seed, plainly=p) for p in (False, True)])
        print_row(seed, *results[-1])
    print_row("Mean", *np.mean(results, axis=0))


if __name__ == "__main__":
    main()
