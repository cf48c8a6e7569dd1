import math

import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree

from extabs_core.report.axis import Axis
from extabs_core.report.charts import Estimate, interval_chart, line_chart, loss_chart


def found(svg, tag):
    return etree.fromstring(svg).findall(f".//{{http://www.w3.org/2000/svg}}{tag}")


def lines_in(svg):
    return [
        [tuple(map(float, point.split(","))) for point in line.get("points").split()]
        for line in found(svg, "polyline")
    ]


@pytest.mark.parametrize(
    ("values", "labels"),
    [
        ([0.11, 0.29], ["0.1", "0.15", "0.2", "0.25", "0.3"]),
        ([1, 2], ["1", "2"]),
        ([10, 38_000], ["0", "10,000", "20,000", "30,000", "40,000"]),
        ([-0.15, 0.25], ["-0.2", "-0.1", "0", "0.1", "0.2", "0.3"]),
    ],
)
def test_ticks_are_round(values, labels):
    assert [label for _, label in Axis(values, 0, 100).ticks] == labels


@given(st.lists(st.floats(-1e9, 1e9), min_size=1))
def test_an_axis_holds_all_its_values_under_distinct_labels(values):
    axis = Axis(values, 20, 320)
    assert all(20 <= axis(value) <= 320 for value in values)
    assert 2 <= len({label for _, label in axis.ticks}) == len(axis.ticks) <= 8


def test_losses_share_their_axes_and_a_lower_one_lies_lower():
    svg = loss_chart({"training_loss": [(0, 4.0), (10, 2.0)], "validation_loss": [(10, 3.0)]})
    (first, last), (validation,) = lines_in(svg)
    assert first[0] < last[0] == validation[0]
    assert first[1] < validation[1] == (first[1] + last[1]) / 2


def test_a_diverged_loss_leaves_the_rest_of_its_curve():
    losses = [(1, 2.0), (2, math.nan), (3, None), (4, math.inf), (5, 1.0)]
    assert [len(line) for line in lines_in(loss_chart({"training_loss": losses}))] == [2]


def test_a_model_without_losses_gives_empty_axes():
    assert lines_in(loss_chart({})) == []


def test_a_value_lies_at_its_place_on_its_interval():
    (row,) = found(interval_chart("R-1", [Estimate("lead", 20, 10, 50)]), "g")
    low, high = map(float, row.find("{*}path").get("d")[1:].split(" 0H"))
    assert float(row.find("{*}circle").get("cx")) == pytest.approx(low + (high - low) / 4, abs=0.1)


def test_labels_stay_text():
    name = "</text><script>&"
    for svg in (
        line_chart(name, {name: [(1, 1)]}, x_label=name),
        interval_chart(name, [Estimate(name, 1, 0, 2, note=name)]),
    ):
        assert [text.text for text in found(svg, "text")].count(name) == 3
