"""The loop that fine-tunes an encoder on labelled sentences."""

import math
import random
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors.torch import load_file, save_file

from acronymist.errors import InputError
from acronymist.system.files import replacing
from acronymist.system.progress import progress, say
from acronymist.tagging.labels import LABEL_INDEX
from acronymist.tagging.sentences import Sentence
from acronymist.tagging.windows import Window
from acronymist.text.shapes import has_inner_capital
from acronymist.training.checkpoint import (
    RunState,
    load_checkpoint,
    save_checkpoint,
    trainable_weights,
)
from acronymist.training.encoder.model import Encoder, EncoderSettings

_Example = tuple[Window, list[int]]
_UNLABELLED = -100
_BATCHES_SORTED_TOGETHER = 50


def split_off(
    sentences: Sequence[Sentence], share: float, seed: int
) -> tuple[list[Sentence], list[Sentence]]:
    """Return the sentences less a random share of them, and that share."""
    count = math.ceil(len(sentences) * share)
    held = set(random.Random(seed).sample(range(len(sentences)), count))
    rest = [sentence for index, sentence in enumerate(sentences) if index not in held]
    return rest, [sentences[index] for index in sorted(held)]


def shuffled_batches(lengths: Sequence[int], size: int, seed: int, sort: bool) -> list[list[int]]:
    """Deal indices into batches; with `sort`, of like length, so that little is padding."""
    chance = random.Random(seed)
    order = list(range(len(lengths)))
    chance.shuffle(order)
    if sort:
        pool = size * _BATCHES_SORTED_TOGETHER
        for start in range(0, len(order), pool):
            order[start : start + pool] = sorted(
                order[start : start + pool], key=lengths.__getitem__
            )
    batches = [order[start : start + size] for start in range(0, len(order), size)]
    chance.shuffle(batches)
    return batches


def targets_of(sentences: Sequence[Sentence], mask_missed: bool) -> list[list[int]]:
    """Return each token's label as a number; with `mask_missed`, none for a missed short form.

    That is an `O` on a word like an acronym which is labelled as a short form elsewhere in its
    sentence, or in most places where it stands.
    """
    rows = [list(zip(each.tokens, each.labels or (), strict=True)) for each in sentences]
    votes: Counter[str] = Counter()
    for row in rows:
        for token, label in row:
            votes[token] += 1 if label.endswith("short") else -1
    targets = []
    for row in rows:
        short = {token for token, label in row if label.endswith("short")}
        missed = {
            (token, "O")
            for token, _ in row
            if mask_missed and has_inner_capital(token) and (token in short or votes[token] > 0)
        }
        targets.append([_UNLABELLED if pair in missed else LABEL_INDEX[pair[1]] for pair in row])
    return targets


class FineTuning:
    """One run. Its checkpoint lies in `folder`, and it resumes from one that it finds there."""

    def __init__(self, encoder: Encoder, sentences: Sequence[Sentence], folder: Path) -> None:
        self._encoder = encoder
        self._settings = settings = encoder.settings
        self._checkpoint = folder / "checkpoint.safetensors"
        self._best = folder / "best.safetensors"
        training, self._held_out = split_off(
            sentences, settings.early_stopping_share, settings.seed
        )
        targets = targets_of(training, settings.mask_missed_short_forms)
        hints = encoder.hints([sentence.tokens for sentence in training])
        self._examples = [
            (window, targets[index][window.first_token :][: len(window.heads)])
            for index, sentence in enumerate(training)
            for window in encoder.windower.windows(sentence.tokens, hints[index] if hints else None)
        ]
        if not self._examples:
            raise InputError("there are no sentences to train on")
        self._steps_per_epoch = math.ceil(len(self._examples) / settings.batch_size)
        encoder.freeze()
        self._weights = [weight for weight in encoder.model.parameters() if weight.requires_grad]
        self._optimizer = _optimizer(encoder.model, settings)
        self._scaler = torch.amp.GradScaler(
            encoder.device.type, enabled=encoder.half_type == torch.float16
        )

    def run(self, title: str, after_epoch: Callable[[int], None] | None = None) -> None:
        """Train to the last epoch, or until the held-out loss stops falling."""
        settings, model, state = self._settings, self._encoder.model, RunState()
        if self._checkpoint.exists():
            state = load_checkpoint(self._checkpoint, model, self._optimizer)
            if state.scaler:
                self._scaler.load_state_dict(state.scaler)
            say(f"{title}: resuming at step {state.step}")
        total = settings.epochs * self._steps_per_epoch
        lengths = [len(window.ids) for window, _ in self._examples]
        saved_at = time.monotonic()
        with progress(title, total, state.step) as advance:
            while state.step < total and state.epochs_without_gain < settings.patience:
                epoch, done = divmod(state.step, self._steps_per_epoch)
                batches = shuffled_batches(
                    lengths, settings.batch_size, settings.seed + epoch, settings.sort_by_length
                )
                model.train()
                for batch in batches[done:]:
                    if time.monotonic() - saved_at >= settings.checkpoint_seconds:
                        state.scaler = self._scaler.state_dict()
                        save_checkpoint(self._checkpoint, model, self._optimizer, state)
                        saved_at = time.monotonic()
                    loss = self._step([self._examples[index] for index in batch], state.step)
                    state.step += 1
                    advance(f"epoch {epoch + 1}, loss {loss:.3f}")
                if self._held_out:
                    self._keep_if_best(state, f"{title}: epoch {epoch + 1}")
                if after_epoch:
                    after_epoch(epoch + 1)
        if self._held_out and self._best.exists():
            model.load_state_dict(load_file(self._best), strict=False)

    def discard_checkpoints(self) -> None:
        """Free the disk, once the result is saved."""
        self._checkpoint.unlink(missing_ok=True)
        self._best.unlink(missing_ok=True)

    def _step(self, batch: list[_Example], step: int) -> float:
        # Seeded by step, dropout is the same in a resumed run as in an unbroken one.
        torch.manual_seed(self._settings.seed * 1_000_003 + step)
        for group in self._optimizer.param_groups:
            group["lr"] = group["peak"] * self._share_of_peak(step)
        if self._settings.adversarial_step:
            loss = self._backward_with_adversary(batch)
        else:
            loss = self._backward(batch)
        self._scaler.unscale_(self._optimizer)
        torch.nn.utils.clip_grad_norm_(self._weights, self._settings.max_grad_norm)
        self._scaler.step(self._optimizer)
        self._scaler.update()
        self._optimizer.zero_grad()
        return loss

    def _share_of_peak(self, step: int) -> float:
        settings = self._settings
        total = max(settings.schedule_epochs, settings.epochs) * self._steps_per_epoch
        warmup = math.ceil(total * settings.warmup_ratio)
        return (step + 1) / warmup if step < warmup else (total - step) / (total - warmup)

    def _backward(self, batch: list[_Example]) -> float:
        inputs = self._encoder.windower.pad([window for window, _ in batch])
        targets = np.full(inputs["ids"].shape, _UNLABELLED)
        for row, (window, labels) in zip(targets, batch, strict=True):
            row[window.heads] = labels
        logits = self._encoder.logits(inputs)
        loss = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1), torch.from_numpy(targets).to(logits.device).flatten()
        )
        torch.autograd.backward(self._scaler.scale(loss))
        return loss.item()

    def _backward_with_adversary(self, batch: list[_Example]) -> float:
        """Add the gradient for embeddings that were moved in the most harmful direction."""
        embeddings = self._encoder.model.get_input_embeddings()
        shifts: list[torch.Tensor] = []

        def shifted(_module: object, _ids: object, output: torch.Tensor) -> torch.Tensor:
            if not shifts:
                shifts.append(torch.zeros_like(output, requires_grad=True))
            # Given embeddings, as with hints, a Longformer embeds its padding in a second call.
            return output + shifts[0] if output.shape == shifts[0].shape else output

        with embeddings.register_forward_hook(shifted):
            loss = self._backward(batch)
            gradient = shifts[0].grad
            if gradient is not None and gradient.isfinite().all():
                norms = gradient.norm(dim=(1, 2), keepdim=True).clamp(min=1e-12)
                shifts[0] = self._settings.adversarial_step * gradient / norms
                self._backward(batch)
        return loss

    def _keep_if_best(self, state: RunState, title: str) -> None:
        predicted = self._encoder.probabilities([sentence.tokens for sentence in self._held_out])
        right = [
            row[LABEL_INDEX[label]]
            for rows, sentence in zip(predicted, self._held_out, strict=True)
            for row, label in zip(rows, sentence.labels or (), strict=True)
        ]
        loss = float(-np.log(np.maximum(right, 1e-12)).mean())
        say(f"{title}: held-out loss {loss:.4f}")
        if loss < state.best_loss:
            state.best_loss, state.epochs_without_gain = loss, 0
            with replacing(self._best) as scratch:
                save_file(trainable_weights(self._encoder.model), scratch)
        else:
            state.epochs_without_gain += 1


def _optimizer(model: torch.nn.Module, settings: EncoderSettings) -> torch.optim.Optimizer:
    named = {name: weight for name, weight in model.named_parameters() if weight.requires_grad}
    hint_weight = named.pop("hint_embedding.weight", None)
    weights, peak = named.values(), settings.learning_rate
    # Biases and the scales of layer norms are not decayed.
    groups: list[dict[str, Any]] = [
        {
            "params": [w for w in weights if w.ndim > 1],
            "weight_decay": settings.weight_decay,
            "peak": peak,
        },
        {"params": [w for w in weights if w.ndim <= 1], "weight_decay": 0.0, "peak": peak},
    ]
    if hint_weight is not None:
        # It starts from nothing, and would stay near there at the rate that suits the rest.
        groups.append(
            {"params": [hint_weight], "weight_decay": 0.0, "peak": settings.hint_learning_rate}
        )
    return torch.optim.AdamW(groups, eps=settings.adam_epsilon, fused=True)
