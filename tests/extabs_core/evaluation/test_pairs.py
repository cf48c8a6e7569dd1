import json

import pytest

from extabs_core.errors import InputError
from extabs_core.evaluation.pairs import score_files, score_texts


@pytest.mark.parametrize(
    ("prediction", "reference", "expected"),
    [
        ("Cats purr. Dogs bark.", "Dogs bark. Cats purr.", {"rougeLsum": 100, "rougeL": 50}),
        ("cats purr . dogs bark .", "dogs bark . cats purr .", {"rougeLsum": 100, "rougeL": 50}),
        ("models converge", "model converges", {"rouge1": 100}),
        ("<S> cats purr </S>", "cats purr", {"rouge1": 100, "rouge2": 100, "rougeLsum": 100}),
        ("Zu\u0308rich \x1b[1mfloods", "Zürich ﬂoods", {"rouge1": 100}),
        ("@xmath0 rises", "@xmath0 falls", {"rouge1": 0}),
        ("", "cats purr", {"rouge1": 0, "empty": 1, "papers": 1}),
    ],
)
def test_scores(prediction, reference, expected):
    scores = score_texts([prediction], [reference])
    assert scores.model_dump(include=set(expected)) == expected
    assert "stemming:on" in scores.signature


def test_the_mean_is_plain_and_its_interval_ignores_order():
    scores = score_texts(["cats", "x", "y"], ["cats", "dogs", "mice"])
    assert round(scores.rouge1, 2) == 33.33
    assert scores.intervals["rouge1"][0] < 33 < scores.intervals["rouge1"][1]
    assert scores == score_texts(["y", "x", "cats"], ["mice", "dogs", "cats"])


def files(folder, predictions, references, suffix=".txt"):
    paths = folder / f"predictions{suffix}", folder / f"references{suffix}"
    for path, content in zip(paths, (predictions, references), strict=True):
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return paths


@pytest.mark.parametrize(
    "predictions",
    [
        "Cats purr.\nDogs bark.",
        "\ufeffCats purr.\r\nDogs bark.\r\n",
        "Cats purr.\n\nDogs bark.\n\n\n",
        "Cats purr.\nDogs bark.\n".encode("utf-16"),
    ],
)
def test_a_file_as_people_save_it(tmp_path, predictions):
    scores = score_files(*files(tmp_path, predictions, "Cats purr.\nDogs bark.\n"))
    assert (scores.papers, scores.rouge1) == (2, 100)


@pytest.mark.parametrize("predictions", ["\nb\nc\n", "a\n\nc\n", "a\nb\n\n"])
def test_a_blank_line_opposite_a_reference_is_an_empty_prediction(tmp_path, predictions):
    scores = score_files(*files(tmp_path, predictions, "a\nb\nc\n"))
    assert (scores.papers, scores.empty, round(scores.rouge1)) == (3, 1, 67)


def test_unequal_files_are_refused_with_both_counts(tmp_path):
    with pytest.raises(InputError, match="2 predictions and 3 references"):
        score_files(*files(tmp_path, "a\nb\n", "a\nb\nc\n"))


def lines(field, texts):
    return "".join(json.dumps({"article_id": n, field: text}) + "\n" for n, text in texts)


def test_json_lines_are_joined_on_their_ids(tmp_path):
    predictions = lines("summary", [("2", ["Dogs bark."]), (1, "Cats purr.")])
    references = lines("abstract_text", [(1, ["<S> cats purr </S>"]), (2, ["dogs bark"])])
    assert score_files(*files(tmp_path, predictions, references)).rouge2 == 100


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        (lines("summary", [(1, "a"), (3, "b")]), "in only one of them"),
        (lines("summary", [(1, "a"), (1, "b")]), "line 2: the id '1' was used before"),
        (lines("output", [(1, "a")]), "but has article_id, output"),
        (lines("summary", [(1, 7)]), "must be a string"),
        ("a\nb\n", "both be text"),
    ],
)
def test_json_lines_that_do_not_match_are_refused(tmp_path, predictions, message):
    with pytest.raises(InputError, match=message):
        score_files(*files(tmp_path, predictions, lines("abstract", [(1, "a"), (2, "b")])))
