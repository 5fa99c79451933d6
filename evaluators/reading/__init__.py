"""From the bytes of a file to records, answers and findings."""
