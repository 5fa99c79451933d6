"""The result files of OpenAI's batch API and of vLLM's `run-batch`."""

from collections.abc import Iterable, Iterator

from evaluators.formats.records import Record
from evaluators.solving.outputs.output import Fields, Output, as_fields, as_list, chat_text


def is_result(fields: Fields) -> bool:
    response = fields.get("response", "")
    failed = "error" in fields and not response
    return "custom_id" in fields and (response is None or isinstance(response, dict) or failed)


def is_request(fields: Fields) -> bool:
    return "custom_id" in fields and "body" in fields


def prompts_by_id(requests: Iterable[Record]) -> dict[str, str]:
    """A result does not repeat its prompt, but the batch's input file has it."""
    bodies = {str(r.fields.get("custom_id")): as_fields(r.fields.get("body")) for r in requests}
    return {
        key: chat_text([body.get(name) for name in ("messages", "prompt", "input")])
        for key, body in bodies.items()
    }


def read_results(records: Iterable[Record], file: str) -> Iterator[Output]:
    """The row's `id` is the request's own. Reasoning has fields of its own, which are not read."""
    for record in records:
        fields = record.fields
        response = as_fields(fields.get("response"))
        # Early versions of vLLM wrote the body in the response's place.
        body = as_fields(response.get("body", response))
        failure = _failure(fields, response, body)
        ends = [as_fields(choice).get("finish_reason") for choice in as_list(body.get("choices"))]
        yield Output(
            file,
            record.line,
            str(fields.get("custom_id")),
            () if failure else samples_in(body),
            id=fields.get("custom_id"),
            failure=failure,
            ran_out_of_tokens="length" in ends or body.get("status") == "incomplete",
        )


def samples_in(body: Fields) -> tuple[str, ...]:
    """The texts in a body from the responses, chat or completions API."""
    if "output" in body:
        said = [
            part for part in as_list(body["output"]) if as_fields(part).get("type") == "message"
        ]
        return (chat_text(said[-1:]),)
    choices = map(as_fields, as_list(body.get("choices")))
    return tuple(chat_text(choice.get("message") or choice.get("text")) for choice in choices)


def _failure(fields: Fields, response: Fields, body: Fields) -> str:
    if error := fields.get("error") or body.get("error"):
        error = as_fields(error).get("error", error)
        return str(as_fields(error).get("message") or error)
    status = response.get("status_code", 200)
    return "" if status == 200 else f"HTTP {status}"
