from extabs_core.evaluation.quality import Inspector, Quality
from support.papers import body_of

SOURCE = "Sparse models reach high accuracy on small corpora."


def test_an_extract_is_neither_novel_nor_unsupported():
    assert Inspector(body_of(SOURCE))([SOURCE]) == Quality(8, 0, 0, 0)


def test_repeats_and_inventions_are_measured():
    quality = Inspector(body_of(SOURCE))([SOURCE, "Sparse models reach 99% accuracy."])
    assert (quality.repetition, quality.unsupported) == (50, 50)
    assert round(quality.novel_bigrams) == round(100 * 2 / 11)
