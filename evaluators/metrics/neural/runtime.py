"""Defaults for PyTorch's native libraries, which read them from the environment only once."""

import os

_DEFAULTS = {
    # Nearly every batch has a new shape, and oneDNN would keep 1,024 kernels of 0.6 MB each.
    "ONEDNN_PRIMITIVE_CACHE_CAPACITY": "32",
    "LRU_CACHE_CAPACITY": "32",
}
# A waiting thread spins for milliseconds by default, on a core that the web server may need.
_SHORT_SPIN = "5000"


def set_native_defaults() -> None:
    """Call before importing torch. Whatever the user has set stands."""
    for variable, value in _DEFAULTS.items():
        os.environ.setdefault(variable, value)
    if "OMP_WAIT_POLICY" not in os.environ:
        os.environ.setdefault("GOMP_SPINCOUNT", _SHORT_SPIN)
