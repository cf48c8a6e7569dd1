from extabs.deployments.doctor import examine
from extabs_core.settings.loading import load_settings
from extabs_core.store.backend import Backend
from support.deployed import Deployed, ask, plan_for


def found(check, store, *changes):
    findings = examine(store, load_settings(changes=changes))
    return [(one.status, one.detail) for one in findings if one.check == check]


def test_a_sound_store_passes_and_is_left_as_it_was(store_url):
    assert [status for status, _ in found("store", store_url)] == ["ok"]
    assert Backend(store_url).list("") == {}


def test_a_store_that_ignores_a_conditional_write_fails():
    # On this file system of fsspec's, the condition can be dropped as a careless server does.
    from fsspec import register_implementation
    from fsspec.implementations.memory import MemoryFileSystem

    class Careless(MemoryFileSystem):
        protocol = "careless"

        def pipe_file(self, path, value, **_):
            super().pipe_file(path, value)

    register_implementation("careless", Careless, clobber=True)
    ((status, detail),) = found("store", "careless://store")
    assert (status, "If-None-Match" in detail) == ("failed", True)


def test_a_missing_model_fails_with_its_fix(tmp_path):
    changes = ["abstractor.kind=bart", f"abstractor.model={tmp_path}/no/such/model"]
    ((status, detail),) = found("model", str(tmp_path), *changes)
    assert (status, "give a folder that holds the model" in detail) == ("failed", True)


def test_a_paused_pool_and_a_pool_without_workers_fail_with_their_fixes(prefect, corpus, tmp_path):
    Deployed(plan_for(corpus, tmp_path / "store", pools={"cpu": "resting", "gpu": "lonely"}))
    ask("request", "PATCH", "/work_pools/resting", json={"is_paused": True})

    failed = " ".join(
        one.detail for one in examine(str(tmp_path), load_settings()) if one.status == "failed"
    )

    assert "`prefect work-pool resume resting`" in failed
    assert "`extabs worker gpu --pool lonely`" in failed
