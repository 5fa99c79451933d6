"""The reference tools that the model metrics are checked and timed against."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from bert_score import BERTScorer
from numpy.typing import NDArray
from transformers import AutoTokenizer, BartForConditionalGeneration

from evaluators.metrics.bartscore import BartScoreSettings
from evaluators.metrics.bertscore import BertScoreSettings
from evaluators.metrics.neural import hub
from evaluators.metrics.neural.identity import resolved


class ReferenceBertScore:
    """The `bert-score` package with its default batches. It cannot take an empty text."""

    def __init__(self, settings: BertScoreSettings, device: str = "cpu") -> None:
        folder = str(_folder_of(settings))
        layer = settings.compared_layer
        self._scorer = BERTScorer(model_type=folder, num_layers=layer, device=device)
        self._scorer._tokenizer.model_max_length = settings.max_tokens

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        references, answers = map(list, zip(*pairs, strict=True))
        return np.array(self._scorer.score(answers, references)[2].tolist())


class ReferenceBartScore:
    """BARTScore by the library's own forward pass, on padded batches in the order given."""

    def __init__(self, settings: BartScoreSettings, device: str = "cpu", batch_size: int = 8):
        folder = _folder_of(settings)
        self._tokenizer = AutoTokenizer.from_pretrained(folder)
        self._model = BartForConditionalGeneration.from_pretrained(folder).to(device).eval()
        if settings.weights:
            self._model.load_state_dict(torch.load(settings.weights, weights_only=True))
        self._max_tokens, self._batch_size = settings.max_tokens, batch_size

    def __call__(self, pairs: Sequence[tuple[str, str]]) -> NDArray[np.float64]:
        size = self._batch_size
        batches = (pairs[start : start + size] for start in range(0, len(pairs), size))
        return np.array([score for batch in batches for score in self._score(batch)])

    def _score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        options = {"max_length": self._max_tokens, "truncation": True, "padding": True}
        target, source = (
            self._tokenizer(list(texts), return_tensors="pt", **options).to(self._model.device)
            for texts in zip(*pairs, strict=True)
        )
        with torch.no_grad():
            logits = self._model(
                input_ids=source["input_ids"],
                attention_mask=source["attention_mask"],
                decoder_input_ids=self._model.prepare_decoder_input_ids_from_labels(
                    target["input_ids"]
                ),
            ).logits
        losses = torch.nn.functional.cross_entropy(
            logits.flatten(0, 1),
            target["input_ids"].flatten(),
            ignore_index=self._model.config.pad_token_id,
            reduction="none",
        ).view(len(pairs), -1)
        scores: list[float] = (-losses.sum(dim=1) / target["attention_mask"].sum(dim=1)).tolist()
        return scores


def _folder_of(settings: BertScoreSettings | BartScoreSettings) -> Path:
    """The very files that Jinbang uses, so that both sides run one revision."""
    checkpoint = resolved(settings)
    return checkpoint.folder or hub.fetch(
        checkpoint.name, checkpoint.revision, with_weights=True, on_status=None
    )
