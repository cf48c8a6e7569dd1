from prefect import flow
from prefect.client.schemas.filters import ArtifactFilter

from extabs.tasks import watching
from support.deployed import ask


def test_progress_is_one_bar_that_ends_full(prefect, monkeypatch):
    def bars():
        named = ArtifactFilter(key={"any_": ["progress-watched"]})
        return [(bar.data, bar.description) for bar in ask("read_artifacts", artifact_filter=named)]

    @flow
    def watched():
        with watching.watching("watched") as progress:
            progress(0.1, "too soon to show")
            assert bars() == []
            monkeypatch.setattr(watching, "_SECONDS_BETWEEN_REPORTS", -1)
            progress(0.25, "step 1")
            progress(0.5, "step 2")
            assert bars() == [(50, "watched: step 2")]

    watched()
    assert bars() == [(100, "watched: done")]
