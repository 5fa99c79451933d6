"""The transformers back end against plain `generate`, on shuffled ACLUE prompts.

    python -m benchmarks.generation ACLUE_FOLDER

The folder holds ACLUE's test CSVs, directly or in `test/`. Both sides get the same prompts, model,
precision and batch size, and decode greedily. Loading is not timed.
"""

import argparse
import csv
import random
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from evaluators.models.backend import Request, Sampling
from evaluators.models.factory import open_backend
from evaluators.models.model_spec import ModelSpec

TARGET = 1.5
INSTRUCTION = "请只回答正确选项的字母。"

Answerer = Callable[[Sequence[str]], list[str]]


def aclue_prompts(folder: Path, count: int) -> list[str]:
    prompts = []
    for path in sorted(folder.glob("*.csv")) or sorted(folder.glob("test/*.csv")):
        with path.open(encoding="utf-8-sig", newline="") as file:
            for row in csv.DictReader(file):
                options = "\n".join(f"{letter},{row[letter]}" for letter in "ABCD")
                prompts.append(f"{INSTRUCTION}\nText:{row['Question']}\n{options}\nAnswer:")
    if len(prompts) < count:
        sys.exit(f"{folder} has {len(prompts)} ACLUE questions, and {count} are needed.")
    return random.Random(42).sample(prompts, count)


def ours(spec: ModelSpec, max_tokens: int) -> Answerer:
    backend = open_backend(spec)

    def answer(prompts: Sequence[str]) -> list[str]:
        done = backend.generate([Request(prompt, Sampling(max_tokens)) for prompt in prompts])
        return [completion.text for completion in sorted(done, key=lambda c: c.index)]

    return answer


def plain(spec: ModelSpec, max_tokens: int) -> Answerer:
    tokenizer = AutoTokenizer.from_pretrained(spec.model, padding_side="left")
    model = AutoModelForCausalLM.from_pretrained(spec.model, dtype=spec.dtype).to(spec.device)

    def answer(prompts: Sequence[str]) -> list[str]:
        texts = []
        for start in range(0, len(prompts), spec.batch_size):
            batch = prompts[start : start + spec.batch_size]
            inputs = tokenizer.apply_chat_template(
                [[{"role": "user", "content": prompt}] for prompt in batch],
                add_generation_prompt=True,
                enable_thinking=False,
                padding=True,
                return_dict=True,
                return_tensors="pt",
            ).to(spec.device)
            ids = model.generate(**inputs, max_new_tokens=max_tokens, do_sample=False)
            written = ids[:, inputs["input_ids"].shape[1] :]
            texts += tokenizer.batch_decode(written, skip_special_tokens=True)
        # The back end leaves out a character that the length limit cut in two.
        return [text.rstrip("\ufffd") for text in texts]

    return answer


def timed(name: str, answer: Answerer, prompts: Sequence[str]) -> tuple[float, list[str]]:
    answer(["你好"])
    started, cpu_started = time.perf_counter(), time.process_time()
    texts = answer(prompts)
    seconds, cpu = time.perf_counter() - started, time.process_time() - cpu_started
    rate = len(prompts) / seconds
    print(f"{name}: {seconds:.1f} s, {rate:.2f} prompts/s, {cpu:.1f} s of CPU", flush=True)
    return seconds, texts


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", default="HuggingFaceTB/SmolLM2-135M-Instruct")
    parser.add_argument("--device", default="cpu")
    parser.add_argument("--prompts", type=int, default=128)
    parser.add_argument("--batch-size", type=int, default=8)
    parser.add_argument("--max-tokens", type=int, default=16)
    given = parser.parse_args()
    prompts = aclue_prompts(given.folder, given.prompts)
    spec = ModelSpec(
        model=given.model, device=given.device, dtype="float32", batch_size=given.batch_size
    )
    print(f"{spec.model} on {spec.device}, threads: {torch.get_num_threads()}")
    our_seconds, our_texts = timed("jinbang", ours(spec, given.max_tokens), prompts)
    plain_seconds, plain_texts = timed("plain generate", plain(spec, given.max_tokens), prompts)
    same = sum(a == b for a, b in zip(our_texts, plain_texts, strict=True))
    ratio = plain_seconds / our_seconds
    print(f"{ratio:.2f}x (target {TARGET}x); same reply for {same} of {len(prompts)} prompts")
    return 0 if ratio >= TARGET and same == len(prompts) else 1


if __name__ == "__main__":
    sys.exit(main())
