"""Gives a model seeded random weights, to time it on a machine that cannot download its own.

    python -m benchmarks.untrained FOLDER...

Each folder holds a model's config.json and tokenizer. The weights change every score, but not the
work that a score takes.
"""

import argparse
import sys
from pathlib import Path

import torch
import transformers

from evaluators.metrics.neural.model_files import names_in, weight_files


def add_weights(folder: Path) -> None:
    if weight_files(names_in(folder)):
        sys.exit(f"{folder} has weights already.")
    config = transformers.AutoConfig.from_pretrained(folder)
    architecture = getattr(transformers, config.architectures[0])
    torch.manual_seed(0)
    architecture(config).save_pretrained(folder)


def main() -> None:
    parser = argparse.ArgumentParser(description="Give models seeded random weights.")
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER")
    for folder in parser.parse_args().folders:
        add_weights(folder)


if __name__ == "__main__":
    main()
