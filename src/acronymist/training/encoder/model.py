"""A Hugging Face token classifier together with its tokenizer and its device."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import torch
import transformers
from pydantic import PositiveFloat, PositiveInt
from safetensors.torch import load_file, save_file

from acronymist.errors import InputError, ModelError
from acronymist.identify.linker.linker import Linker
from acronymist.identify.mentions.undefined import Shapes
from acronymist.identify.tagger_pass.hints import Hinter
from acronymist.tagging.labels import LABEL_INDEX, LABELS, Probabilities
from acronymist.tagging.tagger import HINTS, Hints
from acronymist.tagging.windows import Inputs, Windower
from acronymist.training.recipe import Share

_HINTS_FILE = "hints.safetensors"


@dataclass(frozen=True)
class EncoderSettings:
    """How one encoder is fine-tuned. `docs/training.md` explains each setting."""

    model: str
    epochs: PositiveInt = 3
    learning_rate: PositiveFloat = 4e-5
    batch_size: PositiveInt = 16
    max_length: PositiveInt = 256
    windows: bool = True
    warmup_ratio: Share = 0.06
    schedule_epochs: int = 0
    weight_decay: float = 0.0
    adam_epsilon: float = 1e-8
    max_grad_norm: float = 1.0
    freeze_embeddings: bool = False
    frozen_layers: int = 0
    sort_by_length: bool = True
    adversarial_step: float = 0.0
    hints: bool = False
    hint_learning_rate: PositiveFloat = 1e-3
    mask_missed_short_forms: bool = False
    early_stopping_share: Share = 0.0
    patience: PositiveInt = 3
    mixed_precision: bool = True
    device: str = "auto"
    seed: int = 1
    checkpoint_seconds: float = 300.0


def logits_of(
    model: Any, ids: torch.Tensor, mask: torch.Tensor, hints: torch.Tensor | None = None
) -> Any:
    """Run a token classifier. An embedding of each piece's hints is added to the piece's own."""
    if hints is None:
        return model(input_ids=ids, attention_mask=mask).logits
    embedded = model.get_input_embeddings()(ids) + model.hint_embedding(hints)
    return model(inputs_embeds=embedded, attention_mask=mask).logits


class Encoder:
    """The model that `settings` names, or the fine-tuned one in `folder`."""

    def __init__(self, settings: EncoderSettings, folder: Path | None = None) -> None:
        self.settings = settings
        self.device = _choose_device(settings.device)
        self.half_type = _half_type(self.device) if settings.mixed_precision else None
        source = str(folder or settings.model)
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        torch.manual_seed(settings.seed)
        try:
            self.tokenizer: Any = transformers.AutoTokenizer.from_pretrained(source)
            self.model: Any = transformers.AutoModelForTokenClassification.from_pretrained(
                source,
                id2label=dict(enumerate(LABELS)),
                label2id=LABEL_INDEX,
                ignore_mismatched_sizes=True,
                dtype=torch.float32,
            )
        except (OSError, ValueError) as error:
            cause = str(error).splitlines()[0]
            raise ModelError(f"cannot load the encoder {source}: {cause}") from None
        if settings.max_length > self.tokenizer.model_max_length:
            raise InputError(
                f"max_length is {settings.max_length}, but {source} reads at most "
                f"{self.tokenizer.model_max_length} pieces"
            )
        self._hinter: Hinter | None = None
        if settings.hints:
            linker = Linker.load()
            self._hinter = Hinter(linker, Shapes(linker.evidence))
            self.model.hint_embedding = _hint_embedding(self.model, folder)
        self.model.to(self.device)
        self.windower = Windower(
            self.tokenizer.backend_tokenizer,
            length=settings.max_length,
            overlap=settings.windows,
            pad_id=self.tokenizer.pad_token_id or 0,
            unknown_id=self.tokenizer.unk_token_id or 0,
        )

    def hints(self, sentences: Sequence[Sequence[str]]) -> list[Hints] | None:
        """Return the hints of each sentence, if the model reads them."""
        return list(map(self._hinter.hints, sentences)) if self._hinter else None

    def logits(self, inputs: Inputs) -> torch.Tensor:
        """Run the model, in half precision where the device has it."""
        tensors = {name: torch.from_numpy(array).to(self.device) for name, array in inputs.items()}
        with torch.autocast(self.device.type, self.half_type, enabled=self.half_type is not None):
            output = logits_of(self.model, **tensors)
        logits: torch.Tensor = output.float()
        return logits

    def freeze(self) -> None:
        """Keep the embeddings and the lowest layers as they are, where the settings ask for it."""
        self.model.get_input_embeddings().requires_grad_(not self.settings.freeze_embeddings)
        if not (count := self.settings.frozen_layers):
            return
        body = self.model.base_model
        layers = next(part for part in body.modules() if isinstance(part, torch.nn.ModuleList))
        if not 0 < count < len(layers):
            raise InputError(f"frozen_layers must be from 0 to {len(layers) - 1}, not {count}")
        # With all below them frozen too, the backward pass stops at the first layer that learns.
        body.requires_grad_(False)
        layers[count:].requires_grad_(True)

    def probabilities(self, sentences: Sequence[Sequence[str]]) -> list[Probabilities]:
        """Return the label probabilities of each sentence's tokens."""
        self.model.eval()
        with torch.no_grad():
            return self.windower.probabilities(
                sentences, lambda inputs: self.logits(inputs).cpu().numpy(), self.hints(sentences)
            )

    def save(self, folder: Path) -> None:
        """Write a folder that `transformers` can load."""
        self.model.save_pretrained(folder)
        self.tokenizer.save_pretrained(folder)
        if self.settings.hints:
            # `transformers` loads only the weights that its own class has.
            save_file(self.model.hint_embedding.state_dict(), folder / _HINTS_FILE)


def _hint_embedding(model: Any, folder: Path | None) -> torch.nn.Module:
    layer = torch.nn.Linear(len(HINTS), model.get_input_embeddings().embedding_dim, bias=False)
    torch.nn.init.normal_(layer.weight, std=0.02)
    if folder:
        layer.load_state_dict(load_file(folder / _HINTS_FILE))
    return layer


def _choose_device(name: str) -> torch.device:
    if name == "auto":
        return torch.accelerator.current_accelerator(check_available=True) or torch.device("cpu")
    try:
        return torch.zeros(1, device=name).device
    except (RuntimeError, AssertionError) as error:
        cause = str(error).splitlines()[0]
        raise InputError(f"the device {name!r} is not available: {cause}") from None


def _half_type(device: torch.device) -> torch.dtype | None:
    if device.type == "cuda":
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return torch.bfloat16 if native else torch.float16
    # Without these instructions a CPU emulates bfloat16, which is slower than full precision.
    if device.type == "cpu" and torch.cpu._is_avx512_bf16_supported():
        return torch.bfloat16
    return None
