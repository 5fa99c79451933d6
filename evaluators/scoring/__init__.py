"""From answers to per-item numbers, and from those to task scores and totals."""
