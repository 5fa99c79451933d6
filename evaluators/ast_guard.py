"""Works round a fault that Python 3.11.8 mends: overlapping `ast.parse` calls raise SystemError.

NumPy's `load`, pydantic and tracebacks all call it, from any thread, so no lock of ours could help.
One call can interrupt another only through a garbage collection, so none may start during a call.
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
        if not gc.isenabled():
            return parse(*arguments, **options)
        gc.disable()
        try:
            return parse(*arguments, **options)
        finally:
            gc.enable()

    ast.parse = uninterrupted
