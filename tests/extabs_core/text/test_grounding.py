import pytest

from extabs_core.text.grounding import Vocabulary

PAPER = "We run GPT-3.5 and ResNet 50 on CIFAR-100 5 times, at 5 sizes T for 3 to 10 days."


@pytest.mark.parametrize("name", ["CIFAR-10", "GPT-3", "T5", "ResNet-5"])
def test_a_part_of_a_name_does_not_vouch_for_it(name):
    assert Vocabulary([PAPER]).unsupported_terms(f"We run {name}.") == [name]


@pytest.mark.parametrize("name", ["CIFAR-100", "CIFAR100", "GPT-3.5", "ResNet-50"])
def test_hyphens_and_spaces_in_a_name_do_not_matter(name):
    assert Vocabulary([PAPER]).unsupported_terms(f"We run {name}.") == []
