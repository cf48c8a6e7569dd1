"""SChuBERT's second half (van Dongen et al. 2020): a GRU, dropout and a linear layer."""

import copy
import math
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import nn
from torch.nn.utils.rnn import pack_sequence

from extabs_core.arrays import Floats, at
from extabs_core.settings.studies import GruSettings

_BATCH = 32
_VALIDATION_SHARE = 0.15
_PATIENCE = 4
_WEIGHTS = "gru.safetensors"


class Schubert(nn.Module):
    centre: torch.Tensor
    scale: torch.Tensor

    def __init__(self, width: int, settings: GruSettings) -> None:
        super().__init__()
        self.register_buffer("centre", torch.zeros(width))
        self.register_buffer("scale", torch.ones(width))
        self.gru = nn.GRU(width, settings.size)
        self.dropout = nn.Dropout(settings.dropout)
        self.linear = nn.Linear(settings.size, 1)

    def forward(self, papers: Sequence[Floats]) -> torch.Tensor:
        chunks = pack_sequence(list(map(torch.from_numpy, papers)), enforce_sorted=False)
        _, last = self.gru(chunks._replace(data=(chunks.data - self.centre) / self.scale))
        values: torch.Tensor = self.linear(self.dropout(last[0]))[:, 0]
        return values

    @torch.inference_mode()
    def predict(self, papers: Sequence[Floats]) -> Floats:
        self.eval()
        batches = (papers[start : start + 256] for start in range(0, len(papers), 256))
        return torch.cat([self(batch) for batch in batches]).numpy()

    def save(self, folder: Path) -> None:
        save_file(self.state_dict(), folder / _WEIGHTS)


def load(folder: Path, settings: GruSettings) -> Schubert:
    weights = load_file(folder / _WEIGHTS)
    model = Schubert(len(weights["centre"]), settings)
    model.load_state_dict(weights)
    return model


def fit(papers: Sequence[Floats], values: Floats, seed: int, settings: GruSettings) -> Schubert:
    """Keeps the epoch with the least error on a part of `papers` that it does not train on."""
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    held_out, training = np.split(
        rng.permutation(len(papers)), [math.ceil(_VALIDATION_SHARE * len(papers))]
    )
    model = _starting_at_the_mean(at(papers, training), values[training], settings)
    optimizer = torch.optim.AdamW(model.parameters(), settings.learning_rate, fused=True)
    least_error, best_epoch, best = math.inf, 0, model.state_dict()
    for epoch in range(settings.max_epochs):
        model.train()
        for batch in np.array_split(rng.permutation(training), math.ceil(len(training) / _BATCH)):
            wanted = torch.tensor(values[batch], dtype=torch.float32)
            nn.functional.mse_loss(model(at(papers, batch)), wanted).backward()
            optimizer.step()
            optimizer.zero_grad()
        error = np.square(model.predict(at(papers, held_out)) - values[held_out]).mean()
        if error < least_error:
            least_error, best_epoch, best = error, epoch, copy.deepcopy(model.state_dict())
        elif epoch - best_epoch >= _PATIENCE:
            break
    model.load_state_dict(best)
    return model


def _starting_at_the_mean(papers: list[Floats], values: Floats, settings: GruSettings) -> Schubert:
    sample = torch.from_numpy(np.vstack(papers[:2000]))
    model = Schubert(sample.shape[1], settings)
    model.centre, model.scale = sample.mean(dim=0), sample.std(dim=0) + 1e-6
    nn.init.zeros_(model.linear.weight)
    nn.init.constant_(model.linear.bias, float(values.mean()))
    return model
