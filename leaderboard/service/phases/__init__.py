"""A contest of several phases: each is a round of its own, for the same teams."""
