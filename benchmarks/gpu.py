"""Training and inference of BERT-base and BART-base, built from configs, beside plain transformers.

Usage: PYTHONPATH=. python benchmarks/gpu.py [--steps N] [--batch N] [--peak TFLOPS]

It needs no network, no papers and no Prefect. Without a GPU it runs a few small batches on the CPU.
The share of the peak counts the model's multiplications for real tokens, attention included.
"""

import argparse
import time
from functools import partial

import numpy as np
import torch
import transformers
from trainers import forget_peak, peak, with_extabs, with_plain_trainer

from extabs_core.settings.models import TrainingSettings
from extabs_core.training.batching import Padder, predict
from extabs_core.training.fine_tuning import Task
from extabs_core.training.hardware import device_name, pick_device
from extabs_core.training.losses import binary_loss, next_token_loss

DEVICE = pick_device("auto")
DENSE_BF16_TFLOPS = {"H100 PCIe": 756, "H100": 989, "H200": 989, "A100": 312}
WIDTH, VOCABULARY = 768, 50_265


def bert(attention_dropout):
    config = transformers.BertConfig(num_labels=1, attention_probs_dropout_prob=attention_dropout)
    return transformers.BertForSequenceClassification(config)


def bart(attention_dropout):
    sizes = {"layers": 6, "attention_heads": 12, "ffn_dim": 4 * WIDTH}
    halves = {f"{half}_{name}": n for half in ("encoder", "decoder") for name, n in sizes.items()}
    config = transformers.BartConfig(d_model=WIDTH, attention_dropout=attention_dropout, **halves)
    return transformers.BartForConditionalGeneration(config)


def examples_for(make_model, count):
    """Inputs from half the window to all of it, and summaries of 150 to 300 tokens."""
    rng = np.random.default_rng(0)

    def ids(least, most):
        return rng.integers(5, 30_000, rng.integers(least, most + 1)).tolist()

    if make_model is bert:
        return [{"input_ids": ids(256, 512), "labels": [float(n % 2), 0.0]} for n in range(count)]
    targets = [ids(150, 300) for _ in range(count)]
    return [{"input_ids": ids(512, 1024), "decoder_input_ids": t, "labels": t} for t in targets]


def flops_per_token(examples):
    """Of a forward pass. A layer has 12 matrices of WIDTH², and cross-attention 4 more."""

    def multiplications(example):
        read, written = len(example["input_ids"]), len(example.get("decoder_input_ids", ()))
        encoder_layer = 12 * WIDTH**2 * read + 2 * WIDTH * read**2
        if not written:
            return 12 * encoder_layer
        decoder_layer = WIDTH**2 * (14 * written + 2 * read) + WIDTH * written * (
            written + 2 * read
        )
        return 6 * (encoder_layer + decoder_layer) + WIDTH * VOCABULARY * written

    return 2 * sum(map(multiplications, examples)) / tokens_in(examples)


def tokens_in(examples):
    return sum(len(one["input_ids"]) for one in examples)


def infer_with_extabs(model, examples, _):
    predict(model, examples, lambda outputs, _: outputs["logits"][:, :1])


@torch.inference_mode()
def infer_plainly(model, examples, batch):
    for start in range(0, len(examples), batch):
        inputs = Padder(model.config.pad_token_id)(examples[start : start + batch])
        model(**{name: rows.to(DEVICE) for name, rows in inputs.items()}).logits[:, :1].cpu()


def timed_inference(infer, make_model, examples, batch):
    model = make_model(0.0).to(DEVICE).eval()
    inputs = [{name: ids for name, ids in one.items() if name != "labels"} for one in examples]
    infer(model, inputs[:1], batch)
    forget_peak()
    started = time.perf_counter()
    infer(model, inputs, batch)
    return tokens_in(examples) / (time.perf_counter() - started), peak()


def main():
    on_gpu, card = DEVICE.type == "cuda", device_name(DEVICE)
    known = next((tflops for name, tflops in DENSE_BF16_TFLOPS.items() if name in card), None)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--steps", type=int, default=150 if on_gpu else 2)
    parser.add_argument("--batch", type=int, default=64 if on_gpu else 2)
    parser.add_argument("--peak", type=float, default=known, help="The card's dense bf16 TFLOPS.")
    options = parser.parse_args()

    def report(work, flops, speed, memory):
        share = f"{flops * speed / options.peak / 1e12:.0%}" if options.peak else "unknown"
        print(f"| {work} | {speed:.0f} | {f'{memory:.1f}' if memory else 'unknown'} | {share} |")

    print(f"{card}, {options.steps} batches of {options.batch}\n")
    print("| Work | Tokens a second | Peak GB | Share of the bf16 peak |\n" + "| --- " * 4 + "|")
    settings = TrainingSettings(batch_size=options.batch, checkpoint_steps=10**6)
    for make_model, loss, pad_id in ((bert, binary_loss, 0), (bart, next_token_loss, 1)):
        examples = examples_for(make_model, options.steps * options.batch)
        name, flops = f"{make_model.__name__.upper()}-base", flops_per_token(examples)
        for who, train, dropout in (
            ("extabs", with_extabs, 0.0),
            ("plain", with_plain_trainer, 0.1),
        ):
            task = Task(partial(make_model, dropout), loss, pad_id)
            speed, _, memory = train(task, examples, examples[:1], settings)
            report(f"{name} training, {who}", 3 * flops, speed, memory)
        for who, infer in (("extabs", infer_with_extabs), ("plain", infer_plainly)):
            measured = timed_inference(infer, make_model, examples, options.batch)
            report(f"{name} inference, {who}", flops, *measured)


if __name__ == "__main__":
    main()
