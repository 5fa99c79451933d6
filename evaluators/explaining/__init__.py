"""What was read from an answer, and why it earned its score."""
