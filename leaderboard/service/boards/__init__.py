"""Boards, their charts and their downloads."""
