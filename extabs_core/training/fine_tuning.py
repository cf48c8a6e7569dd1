"""The one way in which every transformer here is trained."""

import logging
import math
import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
from transformers import PreTrainedModel, PrinterCallback, TrainerState, TrainingArguments, set_seed

from extabs_core.scratch import scratch_folder
from extabs_core.settings.models import TrainingSettings
from extabs_core.store.checkpoints import Checkpoints
from extabs_core.training.batching import Padder
from extabs_core.training.callbacks import Keeper, best_step, checkpoint_folder, curve
from extabs_core.training.context import Context, Progress
from extabs_core.training.examples import ByPaper, read_examples, write_examples
from extabs_core.training.hardware import device_name, fast_dtype, pick_device, reuse_freed_memory
from extabs_core.training.launch import process_count, run_in_processes
from extabs_core.training.trainer import ResilientTrainer

log = logging.getLogger(__name__)

_MODEL_FILES = ("*config.json", "*.safetensors", "*.safetensors.index.json")
_POINTS_ON_CURVE = 200


@dataclass(frozen=True)
class Task:
    """What differs from one model to the next. Picklable, for training in several processes."""

    make_model: Callable[[], PreTrainedModel]
    loss: Callable[..., torch.Tensor]
    pad_id: int


def fine_tune(
    task: Task,
    *,
    train: ByPaper,
    tune: ByPaper,
    settings: TrainingSettings,
    folder: Path,
    context: Context,
) -> None:
    """Train from the last whole checkpoint, and save the best one on validation in `folder`."""
    on_gpu = pick_device(context.device).type == "cuda"
    gpus = torch.cuda.device_count() if on_gpu else None
    processes = process_count(context.processes, gpus, settings.batch_size)
    with scratch_folder() as scratch:
        context.progress(0.0, "tokenizing")
        write_examples(train, scratch / "training.arrow")
        write_examples(tune, scratch / "validation.arrow")
        # The progress callback cannot be sent to another process, so it is passed apart.
        session = _Session(task, settings, scratch, folder, context.checkpoints, context.device)
        if processes > 1:
            figures = run_in_processes(session.run, processes, context.progress, on_gpu=on_gpu)
        else:
            figures = session.run(context.progress)
    context.figures.update(figures)


@dataclass(frozen=True)
class _Session:
    task: Task
    settings: TrainingSettings
    scratch: Path
    folder: Path
    checkpoints: Checkpoints
    device: str

    def run(self, progress: Progress) -> dict[str, Any]:
        reuse_freed_memory()
        trainer = self._trainer(progress)
        with trainer.args.main_process_first(local=False):
            resumed = self._restore(trainer.args)
        if trainer.args.device.type == "cuda":
            torch.cuda.reset_peak_memory_stats(trainer.args.device)
        started = time.perf_counter()
        trainer.train(str(checkpoint_folder(trainer.args, resumed)) if resumed else None)
        seconds = time.perf_counter() - started
        if trainer.is_world_process_zero():
            best = checkpoint_folder(trainer.args, best_step(trainer.state))
            self.folder.mkdir(parents=True, exist_ok=True)
            for file in [file for pattern in _MODEL_FILES for file in best.glob(pattern)]:
                shutil.move(file, self.folder)
        return _figures(trainer, seconds) | {"resumed_from_step": resumed}

    def _trainer(self, progress: Progress) -> ResilientTrainer:
        settings = self.settings
        train = read_examples(
            self.scratch / "training.arrow", settings.batch_size, settings.epochs, settings.seed
        )
        args = self._arguments(math.ceil(len(train) / settings.batch_size))
        set_seed(settings.seed)
        trainer = ResilientTrainer(
            model=self.task.make_model(),
            args=args,
            train_dataset=train,
            eval_dataset=read_examples(self.scratch / "validation.arrow", settings.batch_size),
            data_collator=Padder(self.task.pad_id),
            compute_loss_func=self.task.loss,
            callbacks=[Keeper(self.checkpoints, progress)],
        )
        trainer.remove_callback(PrinterCallback)
        return trainer

    def _arguments(self, steps: int) -> TrainingArguments:
        settings, device = self.settings, pick_device(self.device)
        dtype = fast_dtype(device) if settings.precision == "auto" else torch.float32
        args = TrainingArguments(
            output_dir=str(self.scratch / "checkpoints"),
            use_cpu=device.type == "cpu",
            bf16=dtype == torch.bfloat16,
            fp16=dtype == torch.float16,
            num_train_epochs=1,  # The dataset holds all epochs, in the order to train in.
            train_sampling_strategy="sequential",
            learning_rate=settings.learning_rate,
            warmup_steps=settings.warmup_share,
            max_grad_norm=settings.max_gradient_norm,
            weight_decay=0.01,
            seed=settings.seed,
            eval_strategy="steps",
            eval_steps=settings.checkpoint_steps,
            save_steps=settings.checkpoint_steps,
            # A divisor of the checkpoint interval, so that resuming cuts no mean in two.
            logging_steps=math.gcd(settings.checkpoint_steps, _round_interval(steps)),
            prediction_loss_only=True,
            label_names=["labels"],
            remove_unused_columns=False,
            dataloader_pin_memory=device.type == "cuda",
            ddp_find_unused_parameters=False,
            ddp_broadcast_buffers=False,
            disable_tqdm=True,
            report_to="none",
        )
        # Left to itself, one process would spread each batch over all GPUs, the slow way.
        args._n_gpu = min(args.n_gpu, 1)
        args.per_device_train_batch_size = settings.batch_size // args.world_size
        args.per_device_eval_batch_size = min(args.per_device_train_batch_size, 4)
        return args

    def _restore(self, args: TrainingArguments) -> int:
        """The latest step whose checkpoint is whole, as is the best one before it; else 0."""

        def at_hand(step: int) -> bool:
            folder = checkpoint_folder(args, step)
            return folder.exists() or self.checkpoints.restore(step, folder)

        for step in filter(at_hand, self.checkpoints.steps()):
            state = checkpoint_folder(args, step) / "trainer_state.json"
            if at_hand(best_step(TrainerState.load_from_json(str(state)))):
                if not args.fp16:  # The checkpoint may be of a GPU that needed its loss scaled.
                    state.with_name("scaler.pt").unlink(missing_ok=True)
                log.info("Resuming from the checkpoint of step %d.", step)
                return step
        return 0


def _round_interval(steps: int) -> int:
    return int(10 ** math.floor(math.log10(max(1, steps / _POINTS_ON_CURVE * 10))))


def _figures(trainer: ResilientTrainer, seconds: float) -> dict[str, Any]:
    device = trainer.args.device
    peak = torch.cuda.max_memory_allocated(device) / 1e9 if device.type == "cuda" else None
    return {
        "training_loss": curve(trainer.state, "loss"),
        "validation_loss": curve(trainer.state, "eval_loss"),
        "best_step": best_step(trainer.state),
        "tokens_per_second": round(trainer.tokens_seen * trainer.args.world_size / seconds),
        "device": device_name(device),
        "processes": trainer.args.world_size,
        "peak_gpu_gigabytes": peak,
    }
