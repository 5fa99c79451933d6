import importlib
import os
import signal
import subprocess
import sys
from contextlib import closing
from functools import partial
from pathlib import Path

import psutil
import pytest

from benchmarks.kills import outlives_its_parent
from evaluators.errors import ModelUnavailable
from evaluators.processes.parent import ChildProcess, Crashed, Died, Faulted, Hung, Supervisor
from tests.support.child_handlers import new_handler

SILENCE = 120


@pytest.fixture
def supervisor():
    with closing(Supervisor(partial(ChildProcess, "test", new_handler))) as supervising:
        yield supervising


def test_reports_come_before_the_result_and_printing_harms_neither(supervisor):
    child, heard = supervisor.ensure_started(), []
    assert child.call("prints", SILENCE) == "prints"
    assert child.call("counts", SILENCE, heard.append) == "counts"
    assert heard == [0, 1, 2]


def test_what_python_prints_while_it_starts_is_not_taken_for_a_reply(
    supervisor, tmp_path, monkeypatch
):
    (tmp_path / "sitecustomize.py").write_text("print('one\\ntwo', end='', flush=True)")
    monkeypatch.syspath_prepend(tmp_path)
    assert supervisor.ensure_started().call("echo", SILENCE) == "echo"


def test_a_child_imports_whatever_its_parent_can(supervisor, tmp_path, monkeypatch):
    (tmp_path / "only_on_our_path.py").write_text("class Kind: ...")
    monkeypatch.syspath_prepend(tmp_path)
    kind = importlib.import_module("only_on_our_path").Kind
    assert type(supervisor.ensure_started().call(kind(), SILENCE)) is kind


def test_an_error_comes_back_whole_and_a_fault_by_its_name_alone(supervisor):
    child = supervisor.ensure_started()
    with pytest.raises(ModelUnavailable, match="mine"):
        child.call("refuses", SILENCE)
    with pytest.raises(Faulted, match=r"^KeyError$"):
        child.call("faults", SILENCE)
    assert supervisor.ensure_started() is child


def test_a_dead_child_fails_every_call_and_is_replaced_until_the_close(supervisor):
    child = supervisor.ensure_started()
    for request in ("dies", "echo"):
        with pytest.raises(Died, match="exit code 3"):
            child.call(request, SILENCE)
    assert supervisor.pid is None
    assert supervisor.ensure_started().call("echo", SILENCE) == "echo"
    supervisor.close()
    with pytest.raises(Crashed, match="closed"):
        supervisor.ensure_started()


def test_a_silent_child_is_killed(supervisor):
    child = supervisor.ensure_started()
    with pytest.raises(Hung):
        list(child.stream("hangs", 0.2))
    assert not psutil.pid_exists(child.pid)


@pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
def test_ctrl_c_leaves_a_child_to_its_parent(supervisor):
    child = supervisor.ensure_started()
    child.call("echo", SILENCE)
    os.kill(child.pid, signal.SIGINT)
    assert child.call("echo", SILENCE) == "echo"


def test_a_child_ends_with_its_parent_even_in_mid_call():
    code = (
        "from evaluators.processes.parent import ChildProcess\n"
        "from tests.support.child_handlers import new_handler\n"
        "for pid in ChildProcess('test', new_handler).stream('hangs'): print(pid, flush=True)"
    )
    root = Path(__file__).parents[3]
    with subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE, cwd=root) as parent:
        child = psutil.Process(int(parent.stdout.readline()))
        parent.kill()
    assert not outlives_its_parent(child)
