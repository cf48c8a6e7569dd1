"""Recognise words that only refer elsewhere: `see Lee et al., 2019`, `Fig. 2 and Table 1`."""

import re

# Noncharacters that stand for brackets already recognised. The grammar may need a citation
# (`as shown in [3]`), but never an aside (`(Fig. 2)`, or the year after a name).
CITED, ASIDE = "\ufdd8", "\ufdd9"

_MAX_LENGTH = 400

_LEAD_IN = (
    r"(?i:(?:see|also|e\.? ?g|i\.e|cf|c\.f|for (?:example|instance|[\w ]{1,30}(?=, see))|"
    r"as|in|reviewed|shown|described|detailed|more|details|results|please|refer to|"
    r"following|from|and|but|refs?)\b[ .,:]*+)*+"
)
_TAIL = (
    r"(?i:[ ,]*+(?:for (?:an? |the )?(?:[\w-]+ ){0,3}(?:details?|reviews?|survey|proofs?|examples?|"
    r"discussion|overview|results|information|illustration)|and references therein|inter alia|"
    r"among others|e\.g|etc|above|below|left|right|top|bottom|middle|resp(?:ectively)?))*+[ .,]*+"
)

_PLACE = (
    r"(?:(?:supplementary|supplemental|supp|extended data|online) ?\.? ?)?"
    r"(?:fig(?:ure)?|tab(?:le)?|sec(?:t|tion)?|subsection|app(?:endix|endices|x)?|chap(?:ter)?|"
    r"eq(?:n|uation)?|alg(?:orithm)?|theorem|thm|lemma|corollary|prop(?:osition)?|def(?:inition)?|"
    r"additional file|pp?(?= ?\.)|page|§+)s?"
)
_LABEL = r"(?:[a-z]?\.?\d++(?:\.\d++)*+(?: ?[a-z]\b)?|[ivx]++(?:-[a-z])?|[a-z]|\[\w+\])(?!\w)"
_POINTER = (
    rf"(?i:{_PLACE}(?: ?\. ?| |(?<=§)){_LABEL}(?: ?(?:[,&–-]|, and|and|to) ?{_LABEL})*+|"
    rf"s\d+ (?:fig|table|text|file|appendix)|(?:the )?appendix|supplementary materials?)"
)

_NOT_A_NAME = (
    r"(?!(?i:jan(?:uary)?|feb(?:ruary)?|march|april|may|june|july|aug(?:ust)?|sept?(?:ember)?|"
    r"oct(?:ober)?|nov(?:ember)?|dec(?:ember)?|spring|summer|autumn|fall|winter|since|until|in|"
    r"before|after|from|to|by|of|at|about|around|circa|early|late|mid|year|born|died|over|only|"
    r"between|version|epoch|size|top|approximately|with|than|up|for|and|the)\b)"
)
_PARTICLES = r"(?:(?i:van|von|de[rnl]?|d[aiu]|dos|l[ae]|el|al|te[rn]) )*"
_YEAR = r"(?:(?:1[89]|20)\d\d[a-z]?\b(?: ?, ?[a-z]\b(?! ?\.))*+|in press|to appear|n\.d\.)"


def _reference_pattern(name: str, organisation: str) -> re.Pattern[str]:
    author = rf"{_NOT_A_NAME}{_PARTICLES}{name}"
    authors = rf"{author}(?:(?: ?, (?:and |& )?| and | ?& ?){author}){{0,5}}"
    et_al = r"(?:[\w'’.-]++ ){1,3}et\.? ?al ?\.?"
    years = rf"{_YEAR}(?: ?, ?{_YEAR})*+(?: ?[:,] ?\d[\d–-]*+)?"
    work = rf"(?:{et_al}|{authors}|{organisation}(?= ?,))[ ,]*+{years}"
    item = rf"(?:{_POINTER}|{work}|{et_al} ?[{CITED}{ASIDE}]|[{CITED}{ASIDE}]|{years}(?<=\d[a-z]))"
    items = rf"(?:{_LEAD_IN}(?>{item})[ ,–-]*+(?:of )?)++"
    return re.compile(rf"{items}{_TAIL}|(?=[Ss]ee\b){items}for .*+")


_NAME = r"[A-ZÀ-ÞĀ-Ž](?:[a-zß-ž'’]|c[A-Z])[^\W\d]*+(?:['’¨´`-][^\W\d]++)*+"
_CASED = _reference_pattern(
    name=rf"{_NAME}(?: {_PARTICLES}{_NAME}(?=,| and | &))?",
    organisation=rf"{_NOT_A_NAME}[A-Z][\w&.-]++(?: [A-Z][\w&.-]*+){{0,3}}",
)
_LOWER_CASED = _reference_pattern(name=r"[^\W\d]{2,}+(?: ?- ?[^\W\d]++)?", organisation="(?!)")


def is_reference(words: str, *, lower_cased: bool) -> bool:
    """Whether `words`, found in brackets, are nothing but citations and pointers."""
    pattern = _LOWER_CASED if lower_cased else _CASED
    return len(words) <= _MAX_LENGTH and pattern.fullmatch(words) is not None
