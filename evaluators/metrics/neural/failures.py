"""Turns a library's exception into an error that names the model, the cause and the fix."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from evaluators.errors import JinbangError, ModelUnavailable
from evaluators.messages import say

# Entrants read the cause, and a mirror's address may hold a password or a signed query.
_URL_SECRETS = re.compile(r"(?<=://)[^/\s]*@|\?[^\s'\"]+=[^\s'\"]+")
_WRAPPERS = {"LocalEntryNotFoundError", "DryRunError"}


@contextmanager
def unavailable_as(key: str, **values: str) -> Iterator[None]:
    """The libraries raise many unrelated types for a bad file or network, so all are caught."""
    try:
        yield
    except JinbangError:
        raise
    except Exception as error:
        raise ModelUnavailable(say(key, cause=_cause(error), **values)) from error


def _cause(error: BaseException) -> str:
    """The hub wraps a refusal or a timeout in a general "cannot find the file"."""
    while type(error).__name__ in _WRAPPERS and error.__cause__:
        error = error.__cause__
    first_line = str(error).strip().partition("\n")[0]
    return f"{type(error).__name__}: {_URL_SECRETS.sub('', first_line)[:300]}".rstrip(".: ")
