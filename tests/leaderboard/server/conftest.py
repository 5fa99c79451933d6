import os

from tests.support.commands import jinbang  # noqa: F401
from tests.support.crowds import handlers, hold, http, prompt_refusals  # noqa: F401

# These tests freeze and signal processes.
collect_ignore = [] if os.name == "posix" else ["test_readers.py"]
