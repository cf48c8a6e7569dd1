import pytest
import torch
from transformers import AutoModelForSeq2SeqLM

from extabs_core.abstractors.back_translation import BackTranslator, Translator
from extabs_core.training.pretrained import Pretrained

SENTENCES = ["The bako lies.", "We show that.", "The miren holds."]
GERMAN = ["miren talvu.", "zorpel koba.", "drinos bako."]
PARAPHRASES = ["bako holds today.", "We find that.", ""]


def taught(architecture, tiny, folder, prompt, pairs):
    pretrained = Pretrained(tiny(architecture))
    tokenizer, model = pretrained.tokenizer(), pretrained.model(AutoModelForSeq2SeqLM)
    sources, targets = [prompt + source for source in pairs], list(pairs.values())
    batch = tokenizer(sources, text_target=targets, padding=True, return_tensors="pt")
    optimizer = torch.optim.Adam(model.parameters(), 1e-2)
    for _ in range(400):
        optimizer.zero_grad()
        if (loss := model(**batch).loss) < 0.01:
            break
        loss.backward()
        optimizer.step()
    assert loss < 0.01
    model.save_pretrained(folder / architecture)
    tokenizer.save_pretrained(folder / architecture)
    return Pretrained(str(folder / architecture))


@pytest.fixture(scope="module")
def translators(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("translators")
    there = dict(zip(SENTENCES, GERMAN, strict=True))
    back = dict(zip(GERMAN, PARAPHRASES, strict=True))
    return (
        taught("marian", tiny, folder, "", there),
        taught("t5", tiny, folder, "translate German to English: ", back),
    )


def test_marian_translates(translators):
    assert Translator(translators[0], "English to German", "cpu")(SENTENCES) == GERMAN


def test_each_sentence_goes_there_and_back_and_an_empty_one_keeps_its_original(translators):
    extracts = BackTranslator(*translators, "cpu")([SENTENCES[:1], [], SENTENCES[1:]])
    assert extracts == [PARAPHRASES[:1], [], [PARAPHRASES[1], SENTENCES[2]]]


def test_a_sentence_too_long_to_translate_is_not_cut(translators):
    assert Translator(translators[0], "English to German", "cpu")(["The bako " * 300]) == [""]
