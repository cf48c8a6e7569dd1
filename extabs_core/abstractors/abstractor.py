"""Training an abstractor of any architecture, and writing summaries with it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path

from extabs_core.abstractors import bart, gpt2
from extabs_core.abstractors.architecture import Architecture
from extabs_core.abstractors.conditions import Conditioner
from extabs_core.abstractors.decoding import Lengths, decode_each
from extabs_core.abstractors.editing import edit, is_too_short_to_rewrite
from extabs_core.abstractors.material import Material
from extabs_core.corpus.paper import Paper
from extabs_core.settings.models import AbstractorSettings, Budget, GenerationSettings
from extabs_core.text.sentences import split_sentences
from extabs_core.training.batching import Example
from extabs_core.training.context import Context
from extabs_core.training.fine_tuning import Task, fine_tune
from extabs_core.training.hardware import pick_device
from extabs_core.training.losses import next_token_loss
from extabs_core.training.pretrained import Pretrained

ARCHITECTURES: dict[str, Architecture] = {"bart": bart, "gpt2": gpt2}

_LENGTH_STEP = 16


def train(
    training: Iterable[tuple[Paper, Material]],
    tuning: Iterable[tuple[Paper, Material]],
    settings: AbstractorSettings,
    folder: Path,
    context: Context,
) -> None:
    architecture = ARCHITECTURES[settings.kind]
    pretrained = Pretrained(settings.pretrained, context.commits.get(settings.pretrained))
    tokenizer = pretrained.tokenizer()
    architecture.prepare(tokenizer)
    plain = Conditioner(tokenizer, settings, architecture.source_window(pretrained, settings))
    translated = settings.model_copy(update={"condition": "back-translated-extract"})
    paraphrasing = [] if settings == translated else [replace(plain, settings=translated)]

    def examples(papers: Iterable[tuple[Paper, Material]]) -> Iterator[tuple[str, list[Example]]]:
        for paper, material in papers:
            target = plain.target(paper.abstract, settings.target_tokens)
            conditioners = [plain, *(paraphrasing if material.paraphrase else [])]
            sources = [conditioner.source(material) for conditioner in conditioners]
            yield paper.id, [architecture.example(tokenizer, one, target) for one in sources]

    make_model = partial(
        pretrained.for_tuning, architecture.AUTO_CLASS, tokenizer, settings.training
    )
    fine_tune(
        Task(make_model, next_token_loss, tokenizer.pad_token_id),
        train=examples(training),
        tune=examples(tuning),
        settings=settings.training,
        folder=folder,
        context=context,
    )
    tokenizer.save_pretrained(folder)


class Abstractor:
    def __init__(
        self,
        folder: Path,
        settings: AbstractorSettings,
        generation: GenerationSettings,
        device: str,
    ) -> None:
        architecture, saved = ARCHITECTURES[settings.kind], Pretrained.saved(folder)
        self._settings, self._generation = settings, generation
        self._tokenizer = saved.tokenizer()
        window = architecture.source_window(saved, settings)
        self._conditioner = Conditioner(self._tokenizer, settings, window)
        self._decode = architecture.decoder(
            folder, self._tokenizer, generation, pick_device(device)
        )

    def write(
        self, materials: Sequence[Material], budget: Budget, counts: Counter[str]
    ) -> list[list[str]]:
        """A summary for each paper. `counts` takes what was written and what was dropped."""
        long = [material for material in materials if not is_too_short_to_rewrite(material.body)]
        drafts = iter(self.drafts(long))
        return [
            edit(
                material,
                [material.body.sentences]
                if is_too_short_to_rewrite(material.body)
                else next(drafts),
                budget,
                counts,
                strict=self._generation.edit,
            )
            for material in materials
        ]

    def drafts(self, materials: Sequence[Material]) -> list[list[list[str]]]:
        """For each paper, the sentences of each of its distinct drafts."""
        numbers = range(self._generation.drafts if self._generation.edit else 1)
        sources = [
            list(dict.fromkeys(tuple(self._conditioner.source(material, n)) for n in numbers))
            for material in materials
        ]
        written = decode_each(self._decode, chain.from_iterable(sources), self._lengths)
        return [[self._sentences(written[source]) for source in paper] for paper in sources]

    def _lengths(self, source_tokens: int) -> Lengths:
        """A short source sets a low minimum, so that nothing is invented to reach it."""
        most = self._settings.target_tokens
        least = int(self._generation.min_share * min(most, source_tokens))
        return Lengths(least - least % _LENGTH_STEP, most)

    def _sentences(self, ids: list[int]) -> list[str]:
        text = self._tokenizer.decode(ids, skip_special_tokens=True)
        return split_sentences(" ".join(str(text).split()))
