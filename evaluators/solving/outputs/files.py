"""Which tool wrote each of some files, and the outputs in them."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

from evaluators.contest.contest import Contest
from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.formats.archive import Budget
from evaluators.formats.literals import cleaned, json_decoder
from evaluators.formats.problems import report
from evaluators.formats.records import Record, RecordStream, read_records
from evaluators.formats.text import chunks_of, decode
from evaluators.solving.outputs import batches, lm_eval, opencompass
from evaluators.solving.outputs.output import Output
from evaluators.solving.outputs.rows import RowReader


@dataclass
class OutputFiles:
    # By file. Shards stand together under the first one's name.
    outputs: dict[str, list[Output]] = field(default_factory=dict)
    # Files that are no tool's outputs, with their first record if they have one.
    others: dict[str, Record | None] = field(default_factory=dict)
    findings: list[Finding] = field(default_factory=list)


def sort_files(contest: Contest, contents: Mapping[str, bytes]) -> OutputFiles:
    """Raises Rejected for a file that begins as a tool's and cannot be read to its end."""
    found, rows, limits = OutputFiles(), RowReader(contest), contest.spec.limits
    predictions: dict[str, list[Output]] = {}
    details: dict[str, list[Output]] = {}
    results: dict[str, list[Output]] = {}
    prompts: dict[str, str] = {}
    for name, content in contents.items():
        document, first = _document(content, name), _first_record(contest, content, name)
        fields = first.fields if first else {}
        if outputs := opencompass.read_predictions(document, name):
            predictions[name] = outputs
        elif outputs := opencompass.read_details(document, name):
            details[name] = outputs
        elif lm_eval.is_sample(fields):
            records = read_records(content, name, limits)
            found.outputs[name] = list(lm_eval.read_samples(records, name, rows.id_in))
        elif batches.is_result(fields):
            results[name] = list(batches.read_results(read_records(content, name, limits), name))
        elif batches.is_request(fields):
            prompts |= batches.prompts_by_id(read_records(content, name, limits))
        elif output := rows.output_field(fields):
            found.outputs[name] = list(rows.read(read_records(content, name, limits), output, name))
            found.findings.append(report("note", "answer-field", name, None, field=output))
        else:
            found.others[name] = first
    # The details repeat the predictions, and may hold less of them.
    found.outputs |= opencompass.joined_shards(predictions) or details
    # A request that failed may have been sent again in a later batch.
    answered = {output.row for outputs in results.values() for output in outputs if output.samples}
    for name, outputs in results.items():
        kept = (output for output in outputs if output.samples or output.row not in answered)
        found.outputs[name] = [replace(o, prompt=prompts.get(o.row, "")) for o in kept]
    return found


def _document(content: bytes, name: str) -> Any:
    """The file as one JSON object, if it is one."""
    with suppress(Rejected, ValueError, RecursionError):
        if (text := decode(content, name).strip()).startswith("{"):
            return cleaned(json_decoder(strict=False).decode(text))
    return None


def _first_record(contest: Contest, content: bytes, name: str) -> Record | None:
    with suppress(Rejected):
        return next(iter(RecordStream(chunks_of(content), name, Budget(contest.spec.limits))), None)
    return None
