"""Demo contests and sample uploads."""
