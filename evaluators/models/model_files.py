"""All that is known of a local model before its weights are loaded."""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from evaluators.models.backend import Description
from evaluators.models.model_spec import ModelSpec
from evaluators.models.sources import fetch_adapter, loading, locate
from evaluators.models.tokens import Tokens

_CONTEXT_FIELDS = ("max_position_embeddings", "seq_length", "max_seq_len", "model_max_length")


class ModelFiles:
    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        with loading(spec.model):
            self.source = locate(spec.model, spec.revision, "config.json")
            from transformers import AutoConfig

            self.config: Any = AutoConfig.from_pretrained(
                self.source.location,
                revision=self.source.commit,
                trust_remote_code=spec.trust_remote_code,
            )
        self.tokens = Tokens(spec, self.source)
        self.adapter = fetch_adapter(spec.adapter) if spec.adapter else None

    @cached_property
    def context_length(self) -> int | None:
        """The spec can lower what the model allows, but not raise it."""
        config = self.config.get_text_config()
        declared = (getattr(config, name, None) for name in _CONTEXT_FIELDS)
        own = next((size for size in declared if isinstance(size, int) and size > 0), None)
        return min(filter(None, (own, self._spec.context_length)), default=None)

    def describe(self, settings: Mapping[str, str], versions: Mapping[str, str]) -> Description:
        spec = self._spec
        chosen = {
            name: str(value)
            for name in ("tokenizer", "trust_remote_code", "thinking", "context_length")
            if (value := getattr(spec, name))
        }
        return Description(
            backend=spec.backend,
            model=spec.model,
            prompt_format=self.tokens.prompt_format,
            revision=self.source.revision(),
            adapter=spec.adapter,
            adapter_revision=self.adapter.revision if self.adapter else None,
            settings={**settings, **chosen},
            versions=versions,
        )
