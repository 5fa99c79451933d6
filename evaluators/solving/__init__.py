"""From a model to an upload: prompts, retrieval, runs and packing."""
