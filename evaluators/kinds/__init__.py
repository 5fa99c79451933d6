"""Task kinds: what a key's record holds, and what an answer to it says."""
