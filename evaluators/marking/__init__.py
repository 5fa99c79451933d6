"""Sheets of answers to mark, and the marks that come back."""
