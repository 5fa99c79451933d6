"""From a key as it was published to a first contest.yaml, with an account of each guess."""
