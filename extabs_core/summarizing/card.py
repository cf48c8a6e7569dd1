"""A bundle's model card."""

import json

from extabs_core.extractors.kinds import KINDS
from extabs_core.summarizing.bundle import Bundle

_GUIDED = (
    "**Reference-guided.** This model reads a paper's true abstract. Its scores are inflated, "
    "and it can be neither promoted nor used to summarize."
)
_FREE = "Reference-free: it reads a paper's title and sections, and nothing else."
_CAUTION = """
A generated sentence can be wrong even when the paper holds all its terms: check its evidence.
"""


def model_card(bundle: Bundle) -> str:
    corpus = bundle.corpus
    scores = "\n".join(
        f"| {method} | {row['rouge1']:.1f} | {row['rouge2']:.1f} | {row['rougeLsum']:.1f} |"
        for method, row in bundle.validation.items()
    )
    return f"""# An extabs summarizer

{_FREE if bundle.protocol == "reference-free" else _GUIDED}

```python
import extabs

model = extabs.load_model("path/to/this/folder")
print(extabs.summarize(extabs.read("paper.pdf"), model=model).text)
```

## Training

It learnt from {corpus.training_papers} English papers. In their corpus the median body has
{corpus.body_words:.0f} words, and the median abstract {corpus.abstract_words:.0f}. On other kinds
of text it will do worse. `bundle.json` holds every setting.

```json
{json.dumps(_parts(bundle), indent=2)}
```

The licences of the pretrained models and of the training papers apply to it.

## Validation

ROUGE F1 on the tuning half of validation, {bundle.protocol}.
The default method is `{bundle.default_method}`.

| Method | R-1 | R-2 | R-Lsum |
| --- | --- | --- | --- |
{scores}
{"" if bundle.abstractor.kind == "none" else _CAUTION}"""


def _parts(bundle: Bundle) -> dict[str, str]:
    extractor, abstractor = bundle.extractor, bundle.abstractor
    parts = {"extractor": extractor.kind}
    if KINDS[extractor.kind].transformer:
        parts["extractor tuned from"] = extractor.model
    if abstractor.kind != "none":
        parts["abstractor tuned from"] = abstractor.pretrained
        parts["abstractor reads"] = abstractor.condition
    return parts
