"""What is sent to a server, and how its replies are read."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Literal
from urllib.parse import urlsplit

import openai

from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.models.backend import Finish, Sampling
from evaluators.models.formats import encodable
from evaluators.models.model_spec import ModelSpec
from evaluators.models.stops import StopFilter

Software = Literal["vllm", "transformers"]

_TOP_LOGPROBS = 20  # The most that OpenAI and a default vLLM give.
_FINISHES: dict[str, Finish] = {"length": "length", "content_filter": "filtered"}
_FAILED = ("abort", "error", "insufficient_system_resource")


@dataclass(frozen=True)
class ServedModel:
    """What `/models` says of the model. A server may say nothing."""

    software: Software | None = None
    context_length: int | None = None
    root: str | None = None


async def read_served_model(client: openai.AsyncOpenAI, model: str) -> ServedModel:
    try:
        listed: Any = await client.get("/models", cast_to=object)
        cards = {card["id"]: card for card in listed["data"]}
    except openai.APIStatusError as error:
        if error.status_code in (429, 502, 503, 504):
            raise
        return ServedModel()
    except (ValueError, TypeError, KeyError):
        return ServedModel()
    card: dict[str, Any] = cards.get(model, {})
    # An adapter's card leaves the context to its parent's.
    length = card.get("max_model_len") or cards.get(card.get("parent", ""), {}).get("max_model_len")
    return ServedModel(
        software=_software_of(card),
        context_length=length if isinstance(length, int) else None,
        root=card.get("root"),
    )


def _software_of(card: dict[str, Any]) -> Software | None:
    if card.get("owned_by") == "vllm":
        return "vllm"
    says_if_loaded = isinstance(card.get("status"), dict) and "value" in card["status"]
    return "transformers" if says_if_loaded and card.get("owned_by") != "llamacpp" else None


@dataclass(frozen=True)
class Exchange:
    spec: ModelSpec
    served: ServedModel
    is_chat: bool

    async def reply(
        self,
        client: openai.AsyncOpenAI,
        progressed: Callable[[], None],
        prompt: str,
        sampling: Sampling,
        emit: Callable[[str], None],
    ) -> Finish:
        """Stop strings are not sent: servers limit their number, or leave them in the text."""
        stops = StopFilter(sampling.stop)
        body = self._body(prompt, sampling) | {"stream": True}
        chunks: Any = await client.post(
            self._path,
            body=body,
            cast_to=object,
            stream=True,
            stream_cls=openai.AsyncStream[object],
        )
        async with chunks:
            async for chunk in chunks:
                for choice in chunk.get("choices") or ():
                    delta, reason = choice.get("delta") or {}, choice.get("finish_reason")
                    text = delta.get("content") or choice.get("text") or ""
                    if text or delta.get("reasoning") or delta.get("reasoning_content"):
                        progressed()
                    emit(stops.feed(text, last=bool(reason)))
                    if stops.stopped:
                        return "stop"
                    if reason and reason not in _FAILED:
                        return _FINISHES.get(reason, "stop")
        # Not every server sends [DONE], so only a finish reason shows that a reply is whole.
        raise ModelUnavailable(say("models.cut-off", model=self.spec.title))

    async def first_tokens(
        self, client: openai.AsyncOpenAI, progressed: Callable[[], None], prompt: str
    ) -> list[tuple[str, float]]:
        """The likeliest first tokens, with log-probabilities; none where the server omits them."""
        # Some servers scale log-probabilities by the temperature, and 1 leaves them as they are.
        body = self._body(prompt, Sampling(max_tokens=1, temperature=1))
        if self.is_chat:
            body |= {"logprobs": True, "top_logprobs": _TOP_LOGPROBS}
        else:
            body["logprobs"] = _TOP_LOGPROBS
        reply: Any = await client.post(self._path, body=body, cast_to=object)
        progressed()
        logprobs = reply["choices"][0].get("logprobs") or {}
        if steps := logprobs.get("content"):
            return [(top["token"], top["logprob"]) for top in steps[0].get("top_logprobs") or ()]
        steps = logprobs.get("top_logprobs")
        return list((steps[0] or {}).items()) if steps else []

    @property
    def _path(self) -> str:
        """Posted to by path, since the client has deprecated its method for plain completions."""
        return "/chat/completions" if self.is_chat else "/completions"

    def _body(self, prompt: str, sampling: Sampling) -> dict[str, Any]:
        # OpenAI's newer models take only the new name, and many other servers only the old.
        renamed = self.is_chat and urlsplit(self.spec.base_url or "").hostname == "api.openai.com"
        body: dict[str, Any] = {
            "model": self.spec.model,
            "max_completion_tokens" if renamed else "max_tokens": sampling.max_tokens,
            "temperature": sampling.temperature,
            "top_p": sampling.top_p,
            "seed": sampling.seed,
        }
        if self.is_chat:
            body["messages"] = [{"role": "user", "content": encodable(prompt)}]
        else:
            body["prompt"] = encodable(prompt)
        body |= self._own_settings(sampling) | self.spec.extra_body
        return {name: value for name, value in body.items() if value is not None}

    def _own_settings(self, sampling: Sampling) -> dict[str, Any]:
        """These servers take what is left unsaid from the model's files. Others reject it."""
        settings: dict[str, Any] = {}
        if self.served.software == "vllm":
            settings = {"top_k": -1, "min_p": 0.0, "repetition_penalty": 1.0}
        elif self.served.software == "transformers":
            # A temperature alone does not make it sample.
            sampled = {"do_sample": True, "top_k": 0} if sampling.temperature else {}
            settings = {"generation_config": json.dumps(sampled | {"repetition_penalty": 1.0})}
        if settings and self.is_chat:
            settings["chat_template_kwargs"] = {"enable_thinking": self.spec.thinking}
        return settings
