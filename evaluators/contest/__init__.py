"""Contests as validated data: settings, presets, items and importers."""
