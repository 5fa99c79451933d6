"""Durable scoring."""
