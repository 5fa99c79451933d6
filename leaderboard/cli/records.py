"""The run's record that a command sends with an upload."""

import hashlib
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from evaluators.errors import JinbangError
from evaluators.findings import Finding, finding
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.terminal import words

RecordOption = Annotated[
    Path | None, typer.Option("--record", metavar="FILE", help=words("records.record-help"))
]
NoRecordOption = Annotated[bool, typer.Option("--no-record", help=words("records.no-record-help"))]


@dataclass(frozen=True)
class ChosenRecord:
    # None if none is to be sent.
    path: Path | None = None
    # Known even then, if the record is of this upload.
    model: str | None = None

    @property
    def as_part(self) -> dict[str, Path]:
        return {"record": self.path} if self.path else {}


def choose_record(upload: Path, named: Path | None, no_record: bool) -> ChosenRecord:
    """One that the server would leave out is not sent, and a warning says why."""
    from evaluators.formats.limits import MEGABYTE
    from evaluators.solving.record import public_name, record_path
    from evaluators.solving.record_reading import MOST_RECORD_BYTES, DamagedRecord, read_head

    def left_out(why: Finding, model: str | None = None) -> ChosenRecord:
        terminal.print_findings([] if no_record else [why], stderr=True)
        return ChosenRecord(None, model)

    if named and no_record:
        raise JinbangError(say("records.both-options"))
    terminal.require_file(upload)
    if named:
        terminal.require_file(named)
    if not (path := named or record_path(upload)).is_file():
        return ChosenRecord()
    try:
        head = read_head(content := path.read_bytes())
    except DamagedRecord as damage:
        return left_out(finding("warning", "records.record-damaged", path.name, why=damage.text))
    if head.upload.sha256 != hashlib.sha256(upload.read_bytes()).hexdigest():
        return left_out(finding("warning", "records.record-of-another-file", path.name))
    model, most = public_name(dict(head.model)), MOST_RECORD_BYTES // MEGABYTE
    if len(content) > MOST_RECORD_BYTES:
        return left_out(finding("warning", "records.record-too-large", path.name, most=most), model)
    return ChosenRecord(None if no_record else path, model)
