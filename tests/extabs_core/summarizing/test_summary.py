from extabs_core.summarizing.summary import evidence_at, find_sources
from support.papers import body_of

BODY = body_of(
    Introduction=["Glaciers lose mass in warm summers.", "We study the topic."],
    Results=["The topic is hard.", "Rivers then carry far more sediment."],
)


def test_a_fused_sentence_points_to_each_of_its_sources():
    written = ["As glaciers lose mass, rivers carry sediment.", "Unicorns dance."]
    fused, invented = find_sources(BODY, written)
    assert [(one.section, one.index) for one in evidence_at(BODY, fused)] == [
        ("Introduction", 0),
        ("Results", 3),
    ]
    assert invented == []
