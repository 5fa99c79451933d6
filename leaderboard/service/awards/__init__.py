"""Reproduction, awards and the round that follows."""
