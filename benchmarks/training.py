"""Training the published pair classifier on real papers, beside a plain `Trainer`.

Usage: python benchmarks/training.py SOURCE [PAPERS] [MODEL]

Both start from the same model and take the same examples, batch size and schedule. The peer keeps
the model's own dropout in attention, as a plain `Trainer` does.
"""

import sys
from itertools import chain

from measuring import print_hardware, read_papers
from trainers import with_extabs, with_plain_trainer
from transformers import AutoModelForSequenceClassification

from extabs_core.extractors.pair import PairEncoder
from extabs_core.extractors.tuning import encoder_task
from extabs_core.labelling.labels import label_paper
from extabs_core.settings.corpus import LabelSettings
from extabs_core.settings.models import ExtractorSettings, TrainingSettings
from extabs_core.training.context import Context


def main(source, count="72", model="sentence-transformers/all-MiniLM-L6-v2"):
    papers = read_papers(source, int(count))
    lessons = [(paper, label_paper(paper, LabelSettings())) for paper in papers]
    results = []
    for train_with in (with_extabs, with_plain_trainer):
        training = TrainingSettings(
            batch_size=24, checkpoint_steps=10**6, attention_dropout=train_with != with_extabs
        )
        settings = ExtractorSettings(kind="pair", model=model, training=training)
        task, tokenizer = encoder_task(
            AutoModelForSequenceClassification, settings, Context(None), outputs=1
        )
        examples = [one for _, one in PairEncoder(tokenizer, settings.max_tokens).labelled(lessons)]
        held_out = len(examples) // 6
        train, tune = ([*chain(*part)] for part in (examples[held_out:], examples[:held_out]))
        results.append(train_with(task, train, tune, training))
    ours, theirs = results
    print_hardware()
    print(
        f"Training on {len(train)} pairs: {ours.tokens_per_second:.0f} tokens a second against "
        f"{theirs.tokens_per_second:.0f}: {ours.tokens_per_second / theirs.tokens_per_second:.1f} "
        f"times\nValidation loss on {len(tune)} pairs: {ours.validation_loss:.4f} against "
        f"{theirs.validation_loss:.4f}"
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
