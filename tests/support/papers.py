"""Papers as the core's functions take them."""

from itertools import islice

from hypothesis import strategies as st

from extabs_core.corpus.cleaning import clean_paper
from extabs_core.corpus.paper import Body, Paper
from extabs_core.document import Document
from extabs_core.extractors.base import Lessons
from extabs_core.labelling.labels import label_paper
from extabs_core.settings.corpus import LabelSettings, TextSettings
from extabs_core.sources import read_documents
from extabs_core.store.checkpoints import Checkpoints
from extabs_core.store.store import Store
from extabs_core.training.context import Context
from support.corpus import record

_WORDS = st.sampled_from(
    ["the", "a", "Cats", "cat", "ran", "running", "runs", "3.14", "x-ray", "naïve", "İs", "\0", "…"]
)
sentences = st.lists(_WORDS | st.text(max_size=4).filter(lambda t: "\n" not in t), max_size=12).map(
    " ".join
)


def body_of(*lines, **sections):
    sections = sections or {"Text": lines}
    return Body("", list(sections), list(sections.values()))


def made_up(number):
    return Paper.from_row({"uid": str(number), **record(number)})


def real_papers(source, count):
    documents = (one for one in read_documents(str(source)) if isinstance(one, Document))
    usable = islice((one for one in documents if one.abstract), count)
    return [Paper(one.id, one.id, *clean_paper(one, TextSettings())) for one in usable]


def lessons(train=40, tune=5):
    def labelled(numbers):
        return ((paper, label_paper(paper, LabelSettings())) for paper in map(made_up, numbers))

    return Lessons(lambda: labelled(range(train)), lambda: labelled(range(1000, 1000 + tune)))


def context(folder, **options):
    return Context(Checkpoints(Store(str(folder / "store")), "key"), **options)
