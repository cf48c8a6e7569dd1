"""Made-up papers with something to learn: the abstract restates the sentences that make claims."""

import json
import random

_SYLLABLES = ["ba", "ko", "mi", "ren", "tal", "vu", "zor", "pel", "dri", "nos"]
_WORDS = [first + second for first in _SYLLABLES for second in _SYLLABLES if first != second]


def record(number, **fields):
    """One paper in the arXiv corpus's format; the same number gives the same paper."""
    rng = random.Random(number)

    def words(count):
        return " ".join(rng.sample(_WORDS, count))

    def section(claims):
        sentences = [f"The {words(3)} lies near the {words(3)} today." for _ in range(6)]
        for claim in claims:
            sentences.insert(rng.randrange(1, len(sentences)), claim)
        return sentences

    findings = [words(6) for _ in range(3)]
    claims = [f"We show that {finding} holds." for finding in findings]
    return {
        "article_id": f"paper-{number}",
        "title": words(3).title(),
        "abstract_text": [f"We find that {finding} holds." for finding in findings],
        "section_names": ["Introduction", "Methods", "Conclusion"],
        "sections": [section(claims[:1]), section(claims[1:2]), section(claims[2:])],
        **fields,
    }


def write_records(path, records):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("".join(json.dumps(one) + "\n" for one in records))
    return path


def write_corpus(folder, train=30, validation=16, test=6):
    """A folder with a file for each split."""
    sizes = {"train": (0, train), "val": (1000, validation), "test": (2000, test)}
    for name, (first, count) in sizes.items():
        write_records(folder / f"{name}.jsonl", map(record, range(first, first + count)))
    return folder


def all_text():
    records = [record(number) for number in range(20)]
    return [s for one in records for part in [one["abstract_text"], *one["sections"]] for s in part]
