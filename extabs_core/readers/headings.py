"""What a section's title says about its part in a paper."""

import re
from typing import Literal

Role = Literal["abstract", "body", "appendix", "dropped"]

# A bare letter stays, since `A Model` and `I Think` are titles as they stand.
_NUMBERING = re.compile(
    r"""(?:(?i:section|chapter|part)\s+|§\s*)?
    (?: \(?\d{1,2}(?:\.\d{1,2}){0,4} (?:[.):]\s*(?!\d)|\s+)
      | [A-Z](?:\.\d{1,2}){1,4}[.):]?\s+
      | \(?(?:[IVX]{1,5}|[ivx]{1,5})[.):]\s+
      | \(?[A-Z][.):]\s+(?![a-z])
      | (?:[IVX]{2,5})\s+
    )(?:[-–—:|]\s+)?""",
    re.VERBOSE,
)
_LONGEST_ROLE = 120
_ABSTRACT = re.compile(r"(?:structured |extended )?abstract|a b s t r a c t")
_APPENDIX = re.compile(
    r"(?:[a-z] )?(?:(?:technical|online|web) )?(?:appendi(?:x|ces|xes)|annex(?:es)?)\b.*"
    r"|(?:[a-z] )?(?:electronic |online )?(?:supplementa(?:ry|l)|supporting) "
    r"(?:materials?|information|data|methods|notes?|figures?|tables?|text|files?)\b.*"
    r"|supplement(?:ary|al)?"
)
_BACK_MATTER = r"""
    (?:list\ of\ )?references?(?:\ cited|\ list)? | bibliography | (?:literature|works)\ cited
  | (?:foot|end)notes | notes\ and\ references | references\ and\ notes
  | acknowledge?ments? | thanks
  | (?:\w+\ ){0,3}(?:paper|reproducibility|submission|ethics|nlp|research)\ checklist | checklist
  | (?:disclosure\ of\ |sources?\ of\ |role\ of\ the\ )?funding(?:\ sources?)?
  | (?:financial|grant)\ (?:support|disclosures?) | disclosures? | declarations?
  | (?:credit\ )?author(?:s|ship|\ s)?\ contributions? | contributors
  | (?:declarations?\ of\ )?(?:competing\ (?:financial\ )?|conflicts?\ of\ |conflicting\ )interests?
  | declarations?\ of\ interests?
  | (?:(?:data|code|software|materials?)\ (?:and\ )?){1,3}(?:availability|accessibility)
  | availability\ of\ (?:data|code)(?:\ and\ \w+)?
  | (?:plain\ (?:language|english)|lay|non\ technical|author(?:s|\ s)?|editor(?:s|\ s)?)
    \ (?:summary|abstract)
  | graphical\ abstract | (?:research\ )?highlights | key\ points
  | key\ ?words?(?:\ and\ phrases)? | index\ terms | ccs\ concepts | acm\ reference\ format
  | (?:list\ of\ )?abbreviations | (?:table\ of\ )?contents | list\ of\ (?:figures|tables)
  | about\ the\ authors? | author\ (?:information|details|biograph(?:y|ies)) | orcid(?:\ ids?)?
  | (?:figure|table)\ (?:captions|legends)
"""
_ONE_PART = rf"(?:{_BACK_MATTER})(?:\ (?:statements?|information))?"
_DROPPED = re.compile(rf"{_ONE_PART}(?:\ (?:and\ )?{_ONE_PART}){{0,2}}", re.VERBOSE)


def strip_numbering(title: str) -> str:
    """`2.1 Data`, `IV. Data` and `Chapter 3: Data` are all `Data`."""
    title = title.strip()
    while (number := _NUMBERING.match(title)) and number.end() < len(title) < 1000:
        title = title[number.end() :]
    return title


def classify(title: str) -> Role:
    """The whole title must fit: `Reference frames` and `Abstract algebra` are body."""
    words = " ".join(re.findall(r"\w+", strip_numbering(title)[:_LONGEST_ROLE].lower()))
    if _ABSTRACT.fullmatch(words):
        return "abstract"
    if _DROPPED.fullmatch(words):
        return "dropped"
    return "appendix" if _APPENDIX.fullmatch(words) else "body"
