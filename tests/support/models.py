"""Tiny transformers of each real architecture, built from configs with no download."""

import json

from support.corpus import all_text

_ENCODER = {
    "hidden_size": 32,
    "num_hidden_layers": 1,
    "num_attention_heads": 2,
    "intermediate_size": 64,
    "max_position_embeddings": 130,
}
_SEQ2SEQ = {
    "d_model": 32,
    "encoder_layers": 1,
    "decoder_layers": 1,
    "encoder_attention_heads": 2,
    "decoder_attention_heads": 2,
    "encoder_ffn_dim": 64,
    "decoder_ffn_dim": 64,
    "max_position_embeddings": 384,
}


def tiny_model(architecture, folder):
    """Saves a model and its tokenizer in `folder`, and returns the path as a setting takes it."""
    import transformers

    transformers.set_seed(0)
    folder.mkdir(parents=True)
    tokenizer = _tokenizer(architecture, folder)
    model_class, config = _config(architecture, tokenizer)
    model_class.from_config(config).save_pretrained(folder)
    tokenizer.save_pretrained(folder)
    return str(folder)


def _config(architecture, tokenizer):
    import transformers as t

    pad, end = tokenizer.pad_token_id, tokenizer.eos_token_id
    ends = {"pad_token_id": pad, "eos_token_id": end, "decoder_start_token_id": pad}
    gpt2 = {"n_embd": 32, "n_layer": 1, "n_head": 2, "n_positions": 160}
    t5 = {"d_model": 32, "d_kv": 16, "d_ff": 64, "num_layers": 1, "num_heads": 2}
    model_class, options = {
        "bert": (t.AutoModel, _ENCODER),
        "roberta": (t.AutoModel, {**_ENCODER, "type_vocab_size": 1}),
        "electra": (t.AutoModel, {**_ENCODER, "embedding_size": 32}),
        "bart": (t.AutoModelForSeq2SeqLM, _SEQ2SEQ),
        "gpt2": (t.AutoModelForCausalLM, {**gpt2, "bos_token_id": end, "eos_token_id": end}),
        "marian": (
            t.AutoModelForSeq2SeqLM,
            {**_SEQ2SEQ, **ends, "scale_embedding": True, "init_std": 0.1},
        ),
        "t5": (t.AutoModelForSeq2SeqLM, {**t5, **ends}),
    }[architecture]
    return model_class, t.AutoConfig.for_model(architecture, vocab_size=len(tokenizer), **options)


def _tokenizer(architecture, folder):
    import transformers
    from tokenizers import ByteLevelBPETokenizer

    if architecture in {"bert", "electra"}:
        words = sorted({word for line in all_text() for word in line.lower()[:-1].split()})
        tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", ".", ":", *words]
        return transformers.BertTokenizer(vocab={token: n for n, token in enumerate(tokens)})
    if architecture in {"marian", "t5"}:
        return _marian_tokenizer(folder)
    special = ["<|endoftext|>"] if architecture == "gpt2" else ["<s>", "<pad>", "</s>", "<unk>"]
    learner = ByteLevelBPETokenizer()
    lines = [f" {line}" for line in all_text()]
    learner.train_from_iterator(lines, 600, special_tokens=special, show_progress=False)
    learnt = json.loads(learner.to_str())["model"]
    kind = transformers.GPT2Tokenizer if architecture == "gpt2" else transformers.RobertaTokenizer
    return kind(vocab=learnt["vocab"], merges=[tuple(merge) for merge in learnt["merges"]])


def _marian_tokenizer(folder):
    import sentencepiece
    import transformers

    pieces_file, vocabulary_file = folder / "pieces.model", folder / "pieces.json"
    with pieces_file.open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter(all_text()), model_writer=file, vocab_size=50, minloglevel=2
        )
    pieces = sentencepiece.SentencePieceProcessor(model_file=str(pieces_file))
    tokens = [*map(pieces.id_to_piece, range(len(pieces))), "<pad>"]
    vocabulary_file.write_text(json.dumps({token: n for n, token in enumerate(tokens)}))
    return transformers.MarianTokenizer(str(pieces_file), str(pieces_file), str(vocabulary_file))
