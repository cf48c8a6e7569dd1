"""The steps from a paper's files to a draft."""

import re
from collections.abc import Iterator, Mapping

from extabs_core.errors import UnreadableError
from extabs_core.readers.draft import Draft
from extabs_core.readers.latex import citations, crossrefs, outline
from extabs_core.readers.latex.body import BodyReader
from extabs_core.readers.latex.expansion import Expander
from extabs_core.readers.latex.project import TEX_SUFFIXES, Project
from extabs_core.readers.latex.prose import Findings, Prose
from extabs_core.readers.latex.roots import declares_document, without_comments
from extabs_core.readers.latex.source import Tokenizer
from extabs_core.readers.latex.stream import Tokens
from extabs_core.text.markers import MISSING

_PLAIN_WORD = re.compile(r"(?<=\s)[a-z]{2,}(?=\s)")
_FEWEST_WORDS_TO_JUDGE = 50
_SPACE_BEFORE_STOP = re.compile(r" (?=[,.;](?: |$))")


def read_paper(files: Mapping[str, bytes], root: str | None) -> Draft:
    project, findings = Project(files), Findings()
    root, *rivals = _roots(project, files, root)
    tokenizer = Tokenizer(project.texts((*TEX_SUFFIXES, ".sty")).values(), findings.repairs)
    tokens = Expander(project, tokenizer).expand(root)
    for text in project.texts((".bbl",)).values():
        findings.authors |= _authors(tokenizer.tokenize(text))
    findings.authors |= _authors(tokens)
    body = BodyReader(tokens, findings)
    body.read()
    draft = _draft(body, findings)
    draft.warnings += _warnings(draft, findings, _source_words(project, root), root, rivals)
    return draft


def _roots(project: Project, files: Mapping[str, bytes], given: str | None) -> list[str]:
    roots = project.roots() if given is None else [given] * (given in files)
    if not roots:
        wanted = given or "readable .tex file"
        raise UnreadableError("no root file", f"There is no {wanted}. Give the paper's main file.")
    return roots


def _authors(tokens: Tokens) -> dict[str, str]:
    labels = citations.bibliography_labels(tokens)
    names = {key: Prose(label, Findings()).text() for key, label in labels.items()}
    return {key: found for key, name in names.items() if (found := citations.authors_in(name))}


def _draft(body: BodyReader, findings: Findings) -> Draft:
    def finish(text: str) -> str:
        text = crossrefs.resolve(text, findings.numbering.targets, findings.repairs)
        return _SPACE_BEFORE_STOP.sub("", citations.resolve(text))

    blocks = body.blocks
    abstract, blocks = (body.abstract, blocks) if body.abstract else outline.split_abstract(blocks)
    draft = Draft(
        title=finish(body.title or body.large_type or outline.typed_title(body.blocks)),
        repairs=findings.repairs,
    )
    draft.abstract = [finish(text) for text in outline.paragraphs(abstract)]
    draft.sections = outline.sections(blocks, findings.repairs)
    for section in draft.sections:
        section.title = finish(section.title).replace(MISSING, "").strip()
        section.paragraphs = [finish(text) for text in section.paragraphs]
    if findings.absent_files:
        draft.repairs["missing file"] = len(findings.absent_files)
    return draft


def _source_words(project: Project, root: str) -> int:
    """The words in the root and in every file that could be a part of it."""
    parts = [
        text
        for path, text in project.texts(TEX_SUFFIXES).items()
        if path != root and not declares_document(text)
    ]
    return sum(_count_words(without_comments(text)) for text in (project.text(root), *parts))


def _count_words(text: str) -> int:
    return len(_PLAIN_WORD.findall(text))


def _warnings(
    draft: Draft, findings: Findings, source_words: int, root: str, rivals: list[str]
) -> Iterator[str]:
    if rivals:
        yield f"Read {root}, but {rivals[0]} could also be the paper. Give that file to read it."
    if absent := list(dict.fromkeys(findings.absent_files)):
        more = f" and {len(absent) - 3} more" if len(absent) > 3 else ""
        yield f"The paper inputs files that are missing: {', '.join(absent[:3])}{more}."
    texts = [*draft.abstract, *(text for section in draft.sections for text in section.paragraphs)]
    kept = sum(_count_words(f" {text} ") for text in texts)
    if source_words >= _FEWEST_WORDS_TO_JUDGE and kept < source_words / 2:
        yield (
            f"Only {kept / source_words:.0%} of the words in the LaTeX source were read as prose. "
            f"Check that {root} is the main file, and that it compiles."
        )
