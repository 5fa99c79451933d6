"""The samples that lm-eval writes with `--log_samples`."""

import math
from collections.abc import Callable, Iterable, Iterator
from typing import Any

from evaluators.errors import Rejected
from evaluators.findings import finding
from evaluators.formats.field_names import field_name
from evaluators.formats.records import Record
from evaluators.solving.outputs.output import (
    Fields,
    Output,
    as_fields,
    as_list,
    chat_text,
    texts_in,
)


def is_sample(fields: Fields) -> bool:
    return "doc_id" in fields and ("resps" in fields or "filtered_resps" in fields)


def read_samples(
    records: Iterable[Record], file: str, id_in: Callable[[Fields], Any]
) -> Iterator[Output]:
    """A document has a row for each filter, and all of them hold the same raw replies."""
    seen = set()
    for record in records:
        fields = record.fields
        doc = {field_name(name): value for name, value in as_fields(fields.get("doc")).items()}
        replies = as_list(fields.get("resps") or fields.get("filtered_resps"))
        if (same := hash((str(fields.get("doc_id")), str(replies)))) in seen:
            continue
        seen.add(same)
        requests, position = _requests(fields.get("arguments")), fields.get("doc_id")
        texts, scores = "\n".join(texts_in(doc)), _likelihoods(replies)
        choices = _choices(requests) if scores else ()
        if scores and len(set(choices)) < 2:
            # With one continuation, that is the right answer and not the model's.
            raise Rejected([finding("error", "pack.only-likelihoods", file, record.line)])
        yield Output(
            file,
            record.line,
            f"doc_id {position}",
            (_likeliest(choices, scores, fields),) if scores else tuple(texts_in(replies[:1])),
            id=id_in(doc),
            prompt=chat_text(requests[0][:1] if requests else None) or texts,
            record=texts,
            position=position if isinstance(position, int) else None,
            choices=choices,
        )


def _requests(arguments: Any) -> list[list[Any]]:
    """Each request's context, and its continuation or settings. Older versions wrote lists."""
    if isinstance(arguments, dict):
        return [list(as_fields(request).values()) for request in arguments.values()]
    return [as_list(request) for request in as_list(arguments)]


def _likelihoods(replies: list[Any]) -> list[float]:
    """Each reply is a log-likelihood and whether it was greedy, both perhaps saved as texts."""
    scores = []
    for reply in map(as_list, replies):
        pair = reply[0] if reply and isinstance(reply[0], list) else reply
        if len(pair) != 2 or str(pair[1]) not in ("True", "False"):
            return []
        try:
            score = float("nan" if pair[0] is None else pair[0])
        except (TypeError, ValueError):
            return []
        scores.append(-math.inf if math.isnan(score) else score)
    return scores


def _choices(requests: list[list[Any]]) -> tuple[str, ...]:
    """`acc_mutual_info` asks for each again with no context."""
    return tuple(str(request[1]).strip() for request in requests if len(request) > 1 and request[0])


def _likeliest(choices: tuple[str, ...], scores: list[float], fields: Fields) -> str:
    by_length = "acc_norm" in fields and "acc" not in fields
    pairs = zip(choices, scores, strict=False)
    return max(pairs, key=lambda pair: pair[1] / (max(len(pair[0]), 1) if by_length else 1))[0]
