import io
import json
import sys

from evaluators.findings import finding
from evaluators.messages import say
from leaderboard.cli import terminal

ODD_NAME = "[bold]队[/x] :smile: \x1b[2J\x9b\r\u202e\ud800"
AS_SHOWN = "[bold]队[/x] :smile: \\u001b[2J\\u009b\\u000d\\u202e\\ud800"


class Screen(io.StringIO):
    def isatty(self):
        return True


def test_users_text_is_shown_as_written(capsys):
    terminal.show(ODD_NAME)
    terminal.print_table([ODD_NAME], [[ODD_NAME]])
    terminal.print_findings([finding("note", "common.verbatim", ODD_NAME, text=ODD_NAME)])
    assert capsys.readouterr().out.count(AS_SHOWN) == 5


def test_json_holds_no_control_codes_and_keeps_its_text(capsys):
    terminal.print_json([ODD_NAME])
    printed = capsys.readouterr().out
    assert json.loads(printed) == [ODD_NAME]
    assert printed.replace("\n", "").isprintable()


def test_errors_are_listed_first(capsys):
    levels = ("note", "error", "warning")
    terminal.print_findings(finding(level, "common.verbatim", text="x") for level in levels)
    assert capsys.readouterr().out == "error: x\nwarning: x\nnote: x\n"


def test_a_pipe_gets_a_plain_line_for_each_stage_on_stderr(capsys):
    with terminal.ProgressDisplay() as progress:
        progress.update("ClaTrans", 0, None, say("common.verbatim", text="Downloading 714 MB"))
        for done in range(10, 100):
            progress.update("ClaTrans", done / 100, 3725)
        progress.update("ClaTrans", 1, 0)
    lines = "ClaTrans 0% Downloading 714 MB\nClaTrans 10% 1:02:05 left\nClaTrans 100%\n"
    assert tuple(capsys.readouterr()) == ("", lines)


def test_a_terminal_gets_a_bar_for_each_task(monkeypatch):
    monkeypatch.setattr(sys, "stderr", Screen())
    monkeypatch.setenv("TERM", "xterm")
    with terminal.ProgressDisplay() as progress:
        progress.update("[red]T", 0.5, 65)
    assert "[red]T" in sys.stderr.getvalue()
    assert " 50% 01:05 left" in sys.stderr.getvalue()
