"""Settings, as `--set` takes them, for runs that finish in seconds on the made-up corpus."""

SMALL = (
    "extractor.trees.rounds=10",
    "clean.shard_size=16",
    "promotion.min_papers=3",
)


def with_transformers(tiny):
    """Every stage, on models from the `tiny` fixture."""
    return (
        *SMALL,
        "extractor.kind=encoder",
        f"extractor.model={tiny('bert')}",
        "extractor.max_tokens=128",
        f"back_translation.to_german={tiny('marian')}",
        f"back_translation.to_english={tiny('t5')}",
        "back_translation.augment_papers=2",
        *tiny_abstractor(tiny),
    )


def tiny_abstractor(tiny):
    return (
        "abstractor.kind=bart",
        f"abstractor.model={tiny('bart')}",
        "abstractor.source_tokens=64",
        "abstractor.target_tokens=32",
    )


def as_flags(changes):
    return [part for change in changes for part in ("--set", change)]
