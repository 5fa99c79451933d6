"""Solved questions as conversations, for instruction tuning."""

import json
from collections.abc import Iterator

from evaluators.contest.contest import Contest
from evaluators.solving.examples import ExamplePool
from evaluators.solving.prompts import build_prompt
from evaluators.solving.retrieval import Retriever


def chat_lines(
    contest: Contest, pool: ExamplePool, retriever: Retriever | None = None, passages: int = 3
) -> Iterator[str]:
    """One line of chat JSONL an example. The user's turn is the prompt that a run would send."""
    for name, items in pool.by_task.items():
        task = contest.tasks[name]
        for item in items:
            found = retriever.search(item.question(), passages) if retriever else []
            messages = [
                {"role": "user", "content": build_prompt(task, item, passages=found).text},
                {"role": "assistant", "content": task.kind.written(item)},
            ]
            yield json.dumps({"messages": messages}, ensure_ascii=False) + "\n"
