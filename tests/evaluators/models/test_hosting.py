"""The child process and ZeroGPU. Most of these put a scripted server behind the child."""

import subprocess
import sys
from contextlib import closing, suppress
from threading import Event

import psutil
import pytest

from evaluators.errors import ModelUnavailable
from evaluators.models.backend import Piece, PromptTooLong, Request, Sampling
from evaluators.models.hosting import default_spec, open_hosted
from evaluators.models.isolated import IsolatedBackend
from evaluators.models.model_spec import ModelSpec
from evaluators.models.zero_gpu import ZeroGpuBackend


def test_the_child_starts_late_runs_low_stops_on_request_and_is_replaced(server, monkeypatch):
    monkeypatch.setenv("JINBANG_ADMIN_TOKEN", "secret")
    hung_up = Event()

    def script(exchange):
        exchange.say("a", "stop" if exchange.prompt == "short" else None)
        with suppress(OSError):
            exchange.stall()
        if exchange.prompt == "cancelled":
            hung_up.set()

    server.script = script
    with closing(IsolatedBackend(server.spec())) as backend:
        assert backend.pid is None
        cancel = Event()
        stopped, crashed = (
            backend.stream(Request("cancelled"), cancel),
            backend.stream(Request("x")),
        )
        assert next(stopped) == next(crashed) == Piece("a")
        assert backend.format_prompt("meanwhile") == "meanwhile"
        child = psutil.Process(backend.pid)
        assert child.nice() == getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", None) or (
            child.nice() >= 15
        )
        assert "JINBANG_ADMIN_TOKEN" not in child.environ()

        cancel.set()
        assert list(stopped) == [Piece("", "cancelled")]
        assert hung_up.wait(20)

        child.kill()
        with pytest.raises(ModelUnavailable, match="starts it again"):
            next(crashed)
        assert list(backend.stream(Request("short"))) == [Piece("a"), Piece("", "stop")]
        replacement = psutil.Process(backend.pid)
    assert replacement.pid != child.pid and not replacement.is_running()


def test_a_script_without_a_main_guard_can_host_a_model_and_need_not_close_it(tiny, tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "from evaluators.models.hosting import ModelSpec, open_hosted\n"
        "print('began')\n"
        f"backend = open_hosted(ModelSpec(model={str(tiny)!r}, device='cpu'))\n"
        "print(backend.count_tokens('a') > 0)\n",
        encoding="utf-8",
    )
    ran = subprocess.run([sys.executable, script], capture_output=True, text=True, check=True)
    assert ran.stdout.split() == ["began", "True"]
    assert "began" not in ran.stderr and "Traceback" not in ran.stderr


def test_a_default_model_that_cannot_be_had_says_how_to_choose_another(monkeypatch, tmp_path):
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
    with closing(open_hosted(default_spec())) as backend, pytest.raises(ModelUnavailable) as raised:
        next(backend.stream(Request("你好")))
    for language in ("en", "zh"):
        assert "Qwen/Qwen3-0.6B" in raised.value.render(language)
        assert "JINBANG_PLAYGROUND_MODEL" in raised.value.render(language)
    monkeypatch.setenv("JINBANG_PLAYGROUND_MODEL", "mine")
    assert default_spec().model == "mine"


def test_zero_gpu_answers_as_the_model_does(tiny, opened):
    """Off a Space, `spaces.GPU` leaves its function as it is."""
    backend, request = (
        ZeroGpuBackend(ModelSpec(model=tiny, device="cpu")),
        Request("a", Sampling(9)),
    )
    assert list(backend.stream(request)) == list(opened(tiny).stream(request))
    assert list(backend.generate([request])) == list(opened(tiny).generate([request]))
    cancel = Event()
    pieces = backend.stream(Request("a"), cancel)
    next(pieces)
    cancel.set()
    assert list(pieces) == [Piece("", "cancelled")]
    with pytest.raises(PromptTooLong):
        next(backend.stream(Request("a" * 300)))


def test_on_zero_gpu_a_missing_model_fails_its_use_and_not_the_start(monkeypatch):
    import spaces  # noqa: F401  It reads the variable once, on import.

    monkeypatch.setenv("SPACES_ZERO_GPU", "true")
    backend = open_hosted(ModelSpec(model="./absent"))
    assert isinstance(backend, ZeroGpuBackend)
    with pytest.raises(ModelUnavailable, match="no folder"):
        next(backend.stream(Request("a")))
