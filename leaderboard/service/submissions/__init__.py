"""Checking, accepting and following uploads."""
