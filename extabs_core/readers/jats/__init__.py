"""JATS XML, the format of PubMed Central and of most publishers."""

from collections import Counter
from collections.abc import Iterator

from lxml import etree

from extabs_core.errors import UnreadableError
from extabs_core.readers.draft import Draft, DraftSection
from extabs_core.readers.headings import classify
from extabs_core.readers.jats.prose import Element, Prose

_MAIN_ABSTRACT_TYPES = ("", "abstract", "structured", "normal", "main", "standard", "scientific")
_ID_TYPES = ("doi", "pmc", "pmcid", "pmid")


def read_jats(text: str) -> Draft:
    article, others = _parse(text)
    prose = Prose(Counter())
    draft = Draft(id=_id(article), repairs=prose.repairs)
    draft.title = prose.line(article.find("front/article-meta/title-group/article-title"))
    draft.abstract = prose.paragraphs(_main_abstract(article))
    for body in article.iterfind("body"):
        draft.sections += _body_sections(body, prose)
    for part in article.xpath("back/app-group/app | back/app"):
        draft.sections.append(DraftSection(_title(part, prose), prose.paragraphs([part]), True))
    if others:
        draft.warnings.append(f"Only the first of {others + 1} articles is read: give each a file.")
    return draft


def _parse(text: str) -> tuple[Element, int]:
    """The article, and how many others the file holds."""
    parser = etree.XMLParser(
        encoding="utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
        huge_tree=True,
    )
    try:
        root = etree.fromstring(text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        detail = f"The XML is not well-formed: {error.msg}. Fetch or export the file again."
        raise UnreadableError("malformed XML", detail) from error
    for element in root.iter(etree.Element):
        element.tag = element.tag.rpartition("}")[2]
    articles = list(root.iter("article"))
    if not articles:
        detail = f"The XML holds <{root.tag}> and no <article>. Give the paper as JATS or as text."
        raise UnreadableError("not JATS", detail)
    return articles[0], len(articles) - 1


def _id(article: Element) -> str:
    found = {
        element.get("pub-id-type"): (element.text or "").strip()
        for element in article.iterfind("front/article-meta/article-id")
    }
    return next((found[kind] for kind in _ID_TYPES if found.get(kind)), "")


def _main_abstract(article: Element) -> list[Element]:
    """Beside it may stand an author summary, an editor's summary and a teaser."""
    return [
        abstract
        for abstract in article.iterfind("front/article-meta/abstract")
        if abstract.get("abstract-type", "").lower() in _MAIN_ABSTRACT_TYPES
        and classify(abstract.findtext("title") or "") != "dropped"
    ][:1]


def _body_sections(body: Element, prose: Prose) -> Iterator[DraftSection]:
    """Paragraphs outside any <sec>, as letters have them, make a section without a title."""
    loose: list[Element] = []
    for child in body:
        if child.tag == "sec":
            yield DraftSection("", prose.paragraphs(loose))
            yield DraftSection(_title(child, prose), prose.paragraphs([child]))
            loose = []
        else:
            loose.append(child)
    yield DraftSection("", prose.paragraphs(loose))


def _title(section: Element, prose: Prose) -> str:
    return prose.line(section.find("title"))
