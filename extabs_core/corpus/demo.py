"""The demo's papers: the open-access articles that PLOS ships in its own package."""

from importlib.metadata import distribution

from extabs_core.errors import require_extra


def demo_source() -> str:
    require_extra("demo", "allofplos")
    return str(distribution("allofplos").locate_file("allofplos/starter_corpus"))
