"""Works round a fault that Python 3.11.8 mends: overlapping `ast.parse` calls raise SystemError.

NumPy's `load`, pydantic and tracebacks all call it, from any thread, so no lock of ours could help.
One call can interrupt another only through a garbage collection, so each call pauses collection.
"""

import ast
import gc
import sys
from functools import wraps
from typing import Any


def guard_ast_parse() -> None:
    if sys.version_info >= (3, 11, 8):
        return
    parse = ast.parse

    @wraps(parse)
    def uninterrupted(*arguments: Any, **options: Any) -> Any:
        while True:
            was_enabled = gc.isenabled()
            try:
                if was_enabled:
                    gc.disable()
                return parse(*arguments, **options)
            except SystemError as error:  # Another thread's call ended the pause, so try again.
                if "recursion depth mismatch" not in str(error):
                    raise
            finally:
                if was_enabled:
                    gc.enable()

    ast.parse = uninterrupted
