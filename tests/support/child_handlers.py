"""A handler for `ChildProcess` that does whatever a request names."""

import os
import time

from evaluators.errors import ModelUnavailable
from evaluators.messages import say


def new_handler():
    return _handle


def _handle(call):
    match call.request:
        case "prints":
            print("noise", flush=True)
            os.write(1, b"native noise")
        case "dies":
            os._exit(3)
        case "hangs":
            call.report(os.getpid())
            time.sleep(600)
        case "refuses":
            raise ModelUnavailable(say("models.crashed", model="mine", code=7))
        case "faults":
            raise KeyError("the key's answer")
        case "counts":
            for number in range(3):
                call.report((number,))
    return call.request
