"""Metrics: each turns an item into a few numbers, and their sums into its value."""
