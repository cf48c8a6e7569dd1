import shutil
from collections import Counter

import pytest
import torch

from extabs_core.abstractors import gpt2
from extabs_core.abstractors.abstractor import ARCHITECTURES, Abstractor, train
from extabs_core.abstractors.conditions import Conditioner
from extabs_core.abstractors.decoding import Lengths
from extabs_core.abstractors.material import Material
from extabs_core.corpus.paper import Paper
from extabs_core.errors import InputError
from extabs_core.settings.models import (
    AbstractorSettings,
    Budget,
    GenerationSettings,
    TrainingSettings,
)
from extabs_core.training.batching import IGNORED, Padder
from extabs_core.training.pretrained import Pretrained, encode
from support.papers import body_of, context

TERM = "low-perplexity fine-tuning"
FILLER = ["The bako lies near the miren today."] * 8
TASK = {
    "We show that bako holds.": [f"We use {TERM}.", f"Let [math] be {TERM}."],
    "We show that zorpel drinos talvu koba mivu rentalk pelnos holds.": ["The zorpel holds."],
}
MATERIALS = [Material(body_of(cue, *FILLER), picks=[0]) for cue in TASK]
RAW = {"edit": False, "min_share": 0}


def settings_for(kind, tiny, **values):
    training = {"epochs": 20, "learning_rate": 1e-2, "precision": "fp32"}
    common = {"source_tokens": 48, "target_tokens": 72, "training": training}
    return AbstractorSettings.model_validate(
        {"kind": kind, "model": tiny(kind), **common, **values}
    )


@pytest.fixture(scope="module", params=["bart", "gpt2"])
def trained(request, tiny, tmp_path_factory):
    folder, settings = tmp_path_factory.mktemp("abstractor"), settings_for(request.param, tiny)
    papers = [
        (Paper("", f"{copy}{abstract}", material.body, abstract), material)
        for copy in range(40)
        for material, abstract in zip(MATERIALS, TASK.values(), strict=True)
    ]
    train(papers, papers[:2], settings, folder / "saved", context(folder))
    return shutil.move(folder / "saved", folder / "moved"), settings


def write(trained, materials, **generation):
    abstractor = Abstractor(*trained, GenerationSettings(**generation), "cpu")
    return abstractor.write(materials, Budget(), Counter())


@pytest.mark.parametrize("engine", ["auto", "transformers"])
def test_learns_to_write_markers_and_a_long_term_twice(trained, engine):
    assert write(trained, MATERIALS, **RAW, engine=engine) == list(TASK.values())


def test_a_batch_of_unequal_sources_gives_the_same_as_one_by_one(trained):
    options = {**RAW, "engine": "transformers", "beams": 1}
    singly = [write(trained, [material], **options)[0] for material in MATERIALS]
    assert write(trained, MATERIALS, **options) == singly


@pytest.mark.parametrize("engine", ["auto", "transformers"])
def test_each_source_of_a_batch_keeps_its_own_limits(trained, engine):
    folder, settings = trained
    tokenizer, generation = Pretrained(str(folder)).tokenizer(), GenerationSettings(engine=engine)
    decode = ARCHITECTURES[settings.kind].decoder(
        folder, tokenizer, generation, torch.device("cpu")
    )
    source = Conditioner(tokenizer, settings, 40).source(MATERIALS[1])

    free, held, cut = decode([source] * 3, [Lengths(0, 60), Lengths(40, 60), Lengths(0, 2)])

    assert tokenizer.eos_token_id in free[:40]
    assert tokenizer.eos_token_id not in held[:40]
    assert cut == free[:2]


def test_loading_leaves_pytorch_its_threads(trained):
    torch.set_num_threads(2)
    Abstractor(*trained, GenerationSettings(), "cpu")
    assert torch.get_num_threads() == 2


def test_a_marker_is_one_token_of_the_saved_model(trained):
    tokenizer = Pretrained(str(trained[0])).tokenizer()
    (ids,) = encode(tokenizer, ["let [math] be small"])
    assert ids.count(tokenizer.convert_tokens_to_ids("[math]")) == 1
    assert tokenizer.decode(ids, skip_special_tokens=True) == "let [math] be small"


def test_a_one_sentence_document_is_passed_through(trained):
    assert write(trained, [Material(body_of("Ice melts."), picks=[0])]) == [["Ice melts."]]


def test_gpt2_learns_each_end_token_and_nothing_of_the_condition_or_the_padding(tiny):
    tokenizer = Pretrained(tiny("gpt2")).tokenizer()
    gpt2.prepare(tokenizer)
    examples = [gpt2.example(tokenizer, [7, 8], target) for target in ([11], [11, 12, 13])]
    batch = Padder(tokenizer.pad_token_id)(examples)

    no, end = IGNORED, tokenizer.eos_token_id
    assert batch["labels"].tolist() == [[no, no, 11, end, no, no], [no, no, 11, 12, 13, end]]
    condition, summary = tokenizer.convert_tokens_to_ids(["<|condition|>", "<|summary|>"])
    assert batch["token_type_ids"][1].tolist() == [condition] * 2 + [summary] * 4


def test_gpt2_can_tell_its_two_segments_apart_before_any_training(tiny):
    pretrained = Pretrained(tiny("gpt2"))
    gpt2.prepare(tokenizer := pretrained.tokenizer())
    model = pretrained.for_tuning(gpt2.AUTO_CLASS, tokenizer, TrainingSettings(frozen_layers=1))
    condition, summary = model.get_input_embeddings().weight[-2:]
    assert (condition - summary).norm() > summary.norm() / 2


def test_gpt2_keeps_room_to_write(tiny):
    settings = settings_for("gpt2", tiny, source_tokens=1024)
    assert gpt2.source_window(Pretrained(tiny("gpt2")), settings) + 1 + 72 == 160


def test_a_window_that_the_model_lacks_is_refused(tiny, tmp_path):
    with pytest.raises(InputError, match=r"reads 384 tokens, but abstractor\.source_tokens"):
        train([], [], settings_for("bart", tiny, source_tokens=999), tmp_path, context(tmp_path))
