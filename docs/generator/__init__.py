"""Writes docs/reference/ from the declarations. `make docs` runs it, and it is not installed."""
