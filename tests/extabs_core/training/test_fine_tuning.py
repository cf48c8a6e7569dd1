import logging
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file

from extabs_core.errors import ExtabsError, UnavailableError
from extabs_core.store.checkpoints import Checkpoints
from extabs_core.training.launch import process_count
from extabs_core.training.losses import binary_loss
from support.training import run

CURVES = ("training_loss", "validation_loss")


def weights(folder):
    return load_file(folder / "model" / "model.safetensors")


@pytest.fixture(scope="module")
def unbroken(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    return run(tiny("bert"), folder), weights(folder)


@pytest.fixture(scope="module")
def killed(tiny, tmp_path_factory):
    folder = tmp_path_factory.mktemp("killed")
    command = [sys.executable, "-m", "support.training", tiny("bert"), folder]
    environment = {**os.environ, "PYTHONPATH": os.pathsep.join(sys.path)}
    process = subprocess.run(command, env=environment, check=False)
    assert process.returncode == -signal.SIGKILL
    return folder


def test_a_killed_training_resumes_and_reaches_the_unbroken_losses(
    tiny, unbroken, killed, tmp_path
):
    folder = shutil.copytree(killed, tmp_path / "copy")
    figures = run(tiny("bert"), folder)

    assert figures["resumed_from_step"] == 10
    assert [figures[name] for name in CURVES] == [unbroken[0][name] for name in CURVES]
    torch.testing.assert_close(weights(folder), unbroken[1], rtol=0, atol=0)


def test_a_half_written_checkpoint_is_skipped_and_the_run_says_so(tiny, killed, tmp_path, caplog):
    folder = shutil.copytree(killed, tmp_path / "copy")
    checkpoints = folder / "store" / "checkpoints" / "key"
    half = shutil.copytree(checkpoints / "10", checkpoints / "15")
    next(half.rglob("manifest.json")).unlink()

    with caplog.at_level(logging.INFO, "extabs_core"):
        run(tiny("bert"), folder)

    assert "Skipping the checkpoint of step 15" in caplog.text
    assert "Resuming from the checkpoint of step 10" in caplog.text


def test_the_best_checkpoint_on_validation_is_kept_not_the_last(tiny, unbroken, tmp_path):
    figures = run(tiny("bert"), tmp_path, flipped=True)
    assert (figures["best_step"], unbroken[0]["best_step"]) == (5, 20)
    assert not weights(tmp_path)["classifier.weight"].equal(unbroken[1]["classifier.weight"])


def test_a_loss_that_turns_nan_fails_and_leaves_no_model(tiny, tmp_path):
    def broken(*arguments, **options):
        return binary_loss(*arguments, **options) * torch.nan

    with pytest.raises(ExtabsError, match="The loss became nan at step 1"):
        run(tiny("bert"), tmp_path, loss=broken)
    assert not (tmp_path / "model").exists()


def losses(figures):
    return pytest.approx([loss for name in CURVES for _, loss in figures[name]], abs=1e-3)


def test_running_out_of_memory_halves_the_batch_and_keeps_the_update(tiny, tmp_path, caplog):
    def starved(outputs, labels, num_items_in_batch):
        if len(labels) > 2 and torch.is_grad_enabled():
            raise torch.OutOfMemoryError
        return binary_loss(outputs, labels, num_items_in_batch)

    whole = run(tiny("bert"), tmp_path / "whole", dropout=0.0)
    in_parts = run(tiny("bert"), tmp_path / "parts", dropout=0.0, loss=starved)

    assert "parts of 2" in caplog.text
    assert losses(in_parts).expected == losses(whole)


def test_two_processes_resume_and_learn_what_one_does(tiny, tmp_path):
    alone = run(tiny("bert"), tmp_path / "one", dropout=0.0)

    told = {}
    first = run(tiny("bert"), tmp_path / "two", dropout=0.0, processes=2, progress=told.setdefault)
    shutil.rmtree(tmp_path / "two" / "model")
    resumed = run(tiny("bert"), tmp_path / "two", dropout=0.0, processes=2)

    assert (first["processes"], resumed["resumed_from_step"]) == (2, 15)
    assert told[1.0].startswith("step 20 of 20")
    assert losses(first).expected == losses(alone)
    assert [resumed[name] for name in CURVES] == [first[name] for name in CURVES]


def test_frozen_layers_stay_as_they_were(tiny, tmp_path):
    run(tiny("bert"), tmp_path, settings={"frozen_layers": 1})
    before, after = load_file(Path(tiny("bert"), "model.safetensors")), weights(tmp_path)
    changed = {name for name, old in before.items() if not old.equal(after[f"bert.{name}"])}
    assert changed == {"pooler.dense.weight", "pooler.dense.bias"}


@pytest.mark.skipif(not torch.cuda.is_available(), reason="needs a GPU")
def test_trains_on_a_gpu_in_mixed_precision(tiny, tmp_path):
    figures = run(
        tiny("bert"), tmp_path, device="cuda", processes=1, settings={"precision": "auto"}
    )
    assert figures["peak_gpu_gigabytes"] > 0
    assert figures["validation_loss"][-1][1] < figures["validation_loss"][0][1]


def test_training_outlasts_a_store_that_is_away(tiny, unbroken, tmp_path, monkeypatch, caplog):
    save, stored = Checkpoints.save, []

    def away_at_first(checkpoints, step, folder):
        if not caplog.records:
            raise UnavailableError("The store is away.")
        stored.append(step)
        save(checkpoints, step, folder)

    monkeypatch.setattr(Checkpoints, "save", away_at_first)
    figures = run(tiny("bert"), tmp_path, flipped=True)

    assert figures["training_loss"] == unbroken[0]["training_loss"]
    assert (figures["best_step"], stored) == (5, [5, 10, 15])


@pytest.mark.parametrize(("gpus", "count"), [(None, 1), (2, 2), (3, 3), (5, 4), (32, 24)])
def test_as_many_gpus_train_as_share_a_batch_evenly(gpus, count):
    assert process_count(None, gpus, batch_size=24) == count


@pytest.mark.parametrize(("gpus", "message"), [(2, "only 2 GPUs"), (None, "must divide")])
def test_a_number_of_processes_that_does_not_fit_is_refused(gpus, message):
    with pytest.raises(ExtabsError, match=message):
        process_count(5, gpus, batch_size=24)
