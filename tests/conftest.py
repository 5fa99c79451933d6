import gc
import logging
import os
import shutil
import signal
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

ROOT = Path(__file__).resolve().parent.parent

if os.environ.get("PYTEST_XDIST_WORKER"):
    # Side by side, each would take every core and spin while it waits for the other.
    os.environ.setdefault("OMP_NUM_THREADS", "1")


# They take turns with one real model server, which takes half a minute to start.
SHARING_A_SERVER = ("browser", "models", "running")
# Last come the short ones, so that both processes end together.
LONG = (*SHARING_A_SERVER, "deployment", "durability", "neural", "safety", "server")


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """The libraries make a million objects, which no collection needs to look through."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(20_000)
        gc.enable()


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """A folder's tests run in one process, where they share servers and models."""
    for item in items:
        folder = item.path.parent.name
        item.add_marker(pytest.mark.xdist_group("served" if folder in SHARING_A_SERVER else folder))
    items.sort(key=lambda item: item.path.parent.name not in LONG)


def pytest_addoption(parser):
    databases = ("sqlite", "postgresql")
    parser.addoption("--database", choices=databases, default="sqlite", help="for `stage`")
    parser.addoption("--device", default="cpu", help="where the tests' small models run")


@pytest.fixture(scope="session")
def device(request):
    return request.config.getoption("device")


@pytest.fixture
def limit_gpu_memory():
    """Lets this process take only so many more bytes of a real GPU."""
    import torch

    if not torch.cuda.is_available():
        pytest.skip("there is no CUDA device")

    def limit(more_bytes):
        torch.cuda.empty_cache()
        allowed = torch.cuda.memory_reserved() + more_bytes
        torch.cuda.set_per_process_memory_fraction(allowed / torch.cuda.mem_get_info()[1])
        torch.cuda.reset_accumulated_memory_stats()
        return lambda: torch.cuda.memory_stats()["num_ooms"]

    yield limit
    torch.cuda.set_per_process_memory_fraction(1.0)


@pytest.fixture(scope="session", autouse=True)
def isolated_environment(tmp_path_factory):
    """Keep the user's item cache, tokens and language out of the tests."""
    with pytest.MonkeyPatch.context() as patch:
        for name in [name for name in os.environ if name.startswith("JINBANG_")]:
            patch.delenv(name)
        patch.setenv("JINBANG_CACHE_DIR", str(tmp_path_factory.mktemp("item-cache")))
        patch.setenv("JINBANG_LANG", "en")
        yield


@pytest.fixture(autouse=True)
def own_logs_and_signals():
    """A server that a test starts in this process sets up both, and logs to that test's stream."""
    from leaderboard.logs import SecretFreeFormatter

    on_stop = signal.getsignal(signal.SIGTERM)
    yield
    signal.signal(signal.SIGTERM, on_stop)
    root = logging.getLogger()
    for handler in [h for h in root.handlers if isinstance(h.formatter, SecretFreeFormatter)]:
        root.removeHandler(handler)
    logging.getLogger("leaderboard").setLevel(logging.NOTSET)


@pytest.fixture(scope="session")
def shared():
    """Conformance cases and public data sets, which cannot be distributed with the project."""
    folder = ROOT.parent / "shared"
    if not (folder / "conformance").is_dir():
        pytest.skip("the third-party test data is not beside this checkout")
    return folder


@pytest.fixture(scope="session")
def program():
    """Find a program by any of its names. A missing one skips the test, or fails it in CI."""

    def find(*names):
        for name in names:
            if path := shutil.which(name):
                return path
        stop = pytest.fail if os.environ.get("CI") else pytest.skip
        stop(f"{names[0]} is not installed")

    return find


@pytest.fixture(scope="session")
def postgres(program):
    """A real server of the tests' own."""
    from tests.support.postgres import find_programs, running_cluster

    with running_cluster(find_programs() or Path(program("initdb")).parent) as cluster:
        yield cluster


@pytest.fixture
def postgres_url(postgres):
    return postgres.new_database()


@pytest.fixture
def database_url(request):
    """What `stage` runs on: None for SQLite. Parametrise it indirectly with "postgresql"."""
    kind = getattr(request, "param", request.config.getoption("database"))
    return request.getfixturevalue("postgres_url") if kind == "postgresql" else None


@pytest.fixture(scope="session")
def scoring_children(isolated_environment):
    """Real scoring processes, shared because each takes a second to start."""
    from leaderboard.jobs.child import ScoringChild

    child = ScoringChild(low_priority=False)
    yield dict.fromkeys(("quick", "bulky", "model"), child)
    child.stop()


@pytest.fixture
def stage(tmp_path, scoring_children, database_url):
    from tests.support.site import Stage

    staged = Stage(tmp_path / "data", scoring_children, database_url)
    yield staged
    staged.site.store.close()


@pytest.fixture(scope="session")
def built_pages():
    """Building them is slow, so tests share them and set their `stage`."""
    from tests.support.pages import Pages

    return Pages(None)
