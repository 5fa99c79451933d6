"""Use cases: the only place that decides who may see or do what."""
