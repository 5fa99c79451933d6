"""A contest's rules, as pure functions."""
