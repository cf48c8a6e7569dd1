import pytest

from extabs_core.corpus.structure import Role, roles_of


@pytest.mark.parametrize(
    ("titles", "introduction", "conclusion"),
    [
        (["Introduction", "Method", "Discussion and Conclusions", "Limitations"], 0, 2),
        (["Preface", "1 INTRODUCTION", "Summary"], 1, 2),
        (["Background", "Results", "Discussion", "Materials and Methods"], 0, 2),
        (["Setting", "Proofs", "Open problems", "Broader impact"], 0, 2),
    ],
)
def test_the_introduction_and_the_conclusion_are_found(titles, introduction, conclusion):
    roles = roles_of(titles)
    assert (roles.index(Role.INTRODUCTION), roles.index(Role.CONCLUSION)) == (
        introduction,
        conclusion,
    )


def test_a_lone_section_is_not_also_the_conclusion():
    assert roles_of([""]) == [Role.INTRODUCTION]
