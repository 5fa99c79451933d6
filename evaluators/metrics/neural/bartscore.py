"""BARTScore: the mean log-probability of the reference's tokens, given the answer."""

from collections.abc import Sequence

from torch import Tensor

from evaluators.metrics.neural.bart import Bart
from evaluators.metrics.neural.packing import pack
from evaluators.metrics.neural.tokens import Tokenizer, Tokens


class BartScorer:
    def __init__(self, model: Bart, tokenizer: Tokenizer) -> None:
        self.device = model.device
        self._model, self._tokenizer = model, tokenizer
        self._last_encoded: dict[Tokens, Tensor] = {}

    def tokenize(self, texts: Sequence[str]) -> list[Tokens]:
        return self._tokenizer(texts)

    def score(self, references: Sequence[Tokens], answers: Sequence[Tokens]) -> Tensor:
        encoded = self._encode(answers)
        ids, packing = pack(references, self.device)
        each = self._model.log_probabilities(ids, packing, [encoded[a] for a in answers])
        # As in the original scorer, a literal <pad> adds to the length but not to the sum.
        each = each.masked_fill(ids == self._tokenizer.padding, 0)
        return (packing.pad(each) * packing.is_token).sum(dim=1) / packing.is_token.sum(dim=1)

    def _encode(self, answers: Sequence[Tokens]) -> dict[Tokens, Tensor]:
        """An answer given to many items, such as a refusal, is encoded once for a run of them."""
        last = self._last_encoded
        known = {tokens: last[tokens].clone() for tokens in set(answers) if tokens in last}
        new = self._model.encode([t for t in dict.fromkeys(answers) if t not in known])
        self._last_encoded = known | new
        return self._last_encoded
