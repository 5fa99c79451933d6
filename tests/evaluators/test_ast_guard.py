import ast
import gc
import sys
import threading

import numpy as np
import pytest

from evaluators.scoring.measures import Measures

STORED = Measures({"exact": np.ones(3)}).to_bytes()


def load_in_another_thread():
    thread = threading.Thread(target=Measures.from_bytes, args=[STORED])
    thread.start()
    thread.join()


def end_the_pause(frame, event, _):
    """As another thread's parse does when it returns just as ours begins."""
    if event == "call" and frame.f_code.co_name == "parse":
        sys.setprofile(None)
        gc.enable()


@pytest.mark.parametrize("meanwhile", [None, end_the_pause])
@pytest.mark.parametrize("finalizer", [load_in_another_thread, lambda: ast.literal_eval("1")])
def test_a_parse_survives_another_that_a_garbage_collection_lets_in(finalizer, meanwhile):
    lines, waiting = gc.get_threshold()[0], [finalizer]

    def on_collection(phase, info):
        while waiting:
            waiting.pop()()

    gc.collect(0)
    gc.callbacks.append(on_collection)
    sys.setprofile(meanwhile)
    try:
        assert len(ast.parse("x = f(1)\n" * lines).body) == lines
        gc.collect(0)
    finally:
        sys.setprofile(None)
        gc.callbacks.remove(on_collection)
    assert not waiting


@pytest.mark.parametrize("is_enabled", [True, False])
def test_a_failed_parse_leaves_the_collector_as_it_was(is_enabled):
    (gc.enable if is_enabled else gc.disable)()
    try:
        with pytest.raises(SyntaxError):
            ast.parse("(")
        assert gc.isenabled() == is_enabled
    finally:
        gc.enable()
