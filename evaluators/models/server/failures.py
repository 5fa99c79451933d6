"""Explains what went wrong with a server, without its key or its address.

Visitors read these texts, and a server may repeat the key in its own.
"""

import re
from typing import Any

import openai

from evaluators.errors import JinbangError, ModelUnavailable
from evaluators.messages import say
from evaluators.models.backend import PromptTooLong, RequestRefused
from evaluators.models.model_spec import ModelSpec

# As OpenAI, vLLM, transformers serve, llama.cpp, SGLang and DashScope word it.
_TOO_LONG = re.compile(
    r"context[ _](length|size|window)|maximum model length|max.model.len|range of input length"
    r"|(prompt|input) is too long",
    re.IGNORECASE,
)


def explain(error: Exception, spec: ModelSpec, key: str | None) -> JinbangError:
    model = spec.title
    if isinstance(error, JinbangError):
        return error
    if isinstance(error, TimeoutError | openai.APITimeoutError):
        return ModelUnavailable(say("models.stalled", model=model, seconds=f"{spec.timeout:g}"))
    if isinstance(error, openai.APIConnectionError):
        return ModelUnavailable(say("models.unreachable", model=model))
    if isinstance(error, openai.APIStatusError):
        return _explain_status(error, spec, _detail(error.body, key))
    if isinstance(error, openai.APIError):
        detail = _detail(error.body, key)
        if _TOO_LONG.search(detail):
            return PromptTooLong(say("models.too-long-for-server", detail=detail))
        return ModelUnavailable(say("models.server-failed", model=model, detail=detail))
    return ModelUnavailable(say("models.bad-reply", model=model))


def _explain_status(error: openai.APIStatusError, spec: ModelSpec, detail: str) -> JinbangError:
    status = error.status_code
    values = {"model": spec.title, "status": status}
    if status in (401, 403):
        # The server's own text often quotes part of the key.
        name = "models.key-refused" if spec.api_key_env else "models.key-needed"
        return ModelUnavailable(say(name, variable=spec.api_key_env or "", **values))
    if status in (408, 409, 429) or status >= 500:
        tries = int(error.request.headers.get("x-stainless-retry-count", spec.retries)) + 1
        return ModelUnavailable(say("models.busy", tries=tries, detail=detail, **values))
    if status == 413 or (status in (400, 422) and _TOO_LONG.search(detail)):
        return PromptTooLong(say("models.too-long-for-server", detail=detail))
    if status in (400, 422):
        return RequestRefused(say("models.refused", detail=detail, **values))
    return ModelUnavailable(say("models.not-found", detail=detail, **values))


def _detail(body: Any, key: str | None) -> str:
    while isinstance(body, dict) and (names := body.keys() & {"detail", "error", "message"}):
        body = body[max(names)]
    text = str(body or "")
    if key:
        text = text.replace(key, "***")
    printable = "".join(c if c.isprintable() else " " for c in text[:2000])
    return " ".join(printable.split())[:300].rstrip(".") or "-"
