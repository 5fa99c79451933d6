"""A model run by transformers in this process."""
