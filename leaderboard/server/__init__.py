"""Putting the store, a worker, the API and the pages together in one process."""
