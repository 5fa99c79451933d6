"""Registering teams, and the organiser's dealings with them."""
