from contextlib import ExitStack, closing

import pytest

from evaluators.models.factory import open_backend
from evaluators.models.model_spec import ModelSpec
from tests.support.model_server import model_server  # noqa: F401
from tests.support.scripted_server import ScriptedServer
from tests.support.tiny_models import save_tiny_model


@pytest.fixture(scope="session")
def tiny(tmp_path_factory):
    return save_tiny_model(tmp_path_factory.mktemp("tiny"))


@pytest.fixture
def opened(device):
    """Opens a spec, or a local model by its name and settings, and closes it after the test."""
    with ExitStack() as stack:

        def open_(spec, **settings):
            if isinstance(spec, ModelSpec):
                return stack.enter_context(closing(open_backend(spec)))
            return open_backend(ModelSpec(model=str(spec), **{"device": device} | settings))

        yield open_


@pytest.fixture
def server():
    with ScriptedServer() as scripted:
        yield scripted


@pytest.fixture(scope="module", autouse=True)
def one_thread():
    """On a tiny model, threads cost more than they save."""
    import torch

    before = torch.get_num_threads()
    torch.set_num_threads(1)
    yield
    torch.set_num_threads(before)
