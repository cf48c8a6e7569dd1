import pytest
import torch
from transformers import AutoModelForSeq2SeqLM

from extabs_core.abstractors.back_translation import BackTranslator, Translator
from extabs_core.abstractors.decoding import Lengths, seq2seq_decoder
from extabs_core.settings.models import GenerationSettings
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
        if architecture == "marian":  # Real ones start from zeros, and CTranslate2 counts on it.
            model.get_input_embeddings().weight.data[tokenizer.pad_token_id] = 0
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


@pytest.mark.parametrize("engine", ["auto", "transformers"])
def test_each_engine_writes_what_marian_learnt_and_then_ends(translators, engine):
    tokenizer, model = translators[0].tokenizer(), translators[0].model(AutoModelForSeq2SeqLM)
    decode = seq2seq_decoder(model, tokenizer, GenerationSettings(beams=1, engine=engine))
    written = decode(tokenizer(SENTENCES)["input_ids"], [Lengths(0, 64)] * 3)
    unpadded = [[token for token in ids if token != tokenizer.pad_token_id] for ids in written]
    assert unpadded == tokenizer(text_target=GERMAN)["input_ids"]


def test_each_sentence_goes_there_and_back_and_an_empty_one_keeps_its_original(translators):
    extracts = BackTranslator(*translators, "cpu")([SENTENCES[:1], [], SENTENCES[1:]])
    assert extracts == [PARAPHRASES[:1], [], [PARAPHRASES[1], SENTENCES[2]]]


def test_a_sentence_too_long_to_translate_is_not_cut(translators):
    assert Translator(translators[0], "English to German", "cpu")(["The bako " * 300]) == [""]
