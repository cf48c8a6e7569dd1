"""What each section is for, told from its title."""

import re
from collections.abc import Sequence
from enum import IntEnum


class Role(IntEnum):
    OTHER = 0
    INTRODUCTION = 1
    BACKGROUND = 2
    METHOD = 3
    RESULTS = 4
    DISCUSSION = 5
    LIMITATIONS = 6
    CONCLUSION = 7


# The first match wins: "Discussion and conclusions" is a conclusion.
_TITLES = {
    Role.INTRODUCTION: r"introduct|^intro\b|^motivation",
    Role.CONCLUSION: r"conclu|^summary(?! stat)|and summary|(final|closing) remark|outlook",
    Role.RESULTS: r"result|experiment|evaluat|finding|empirical|ablation|simulation|case stud",
    Role.DISCUSSION: r"discussion",
    Role.LIMITATIONS: r"limitation|future|impact|ethic|reproducib",
    Role.BACKGROUND: r"background|related|prior work|previous work|preliminar|literature|notation",
    Role.METHOD: r"method|approach|model|framework|algorithm|material|design|setup|architecture",
}
_PATTERNS = {role: re.compile(pattern, re.IGNORECASE) for role, pattern in _TITLES.items()}


def roles_of(titles: Sequence[str]) -> list[Role]:
    """Where no title names them, the first section introduces and the last one concludes."""
    roles = [_role_of(title) for title in titles]
    if roles and Role.INTRODUCTION not in roles:
        roles[0] = Role.INTRODUCTION
    if Role.CONCLUSION not in roles and (stand_ins := _possible_conclusions(roles)):
        roles[stand_ins[-1]] = Role.CONCLUSION
    return roles


def _role_of(title: str) -> Role:
    return next((role for role, known in _PATTERNS.items() if known.search(title)), Role.OTHER)


def _possible_conclusions(roles: Sequence[Role]) -> list[int]:
    # Many journals print the methods after the discussion, which then is the real ending.
    discussions = [index for index, role in enumerate(roles) if role is Role.DISCUSSION]
    unfit = (Role.INTRODUCTION, Role.LIMITATIONS)
    return discussions or [index for index, role in enumerate(roles) if role not in unfit]
