"""The files that evaluation tools write, which `jinbang pack` turns into an upload."""

from collections.abc import Collection

# Each tool, and the fields of its rows.
_TOOLS = (
    ("lm-eval", ("doc_id", "resps")),
    ("lm-eval", ("doc_id", "filtered_resps")),
    ("lm-eval", ("doc_id", "doc")),
    ("OpenCompass", ("origin_prompt", "prediction")),
    ("LLaMA-Factory", ("predict", "label")),
    ("LLaMA-Factory", ("predict", "prompt")),
    ("OpenAI/vLLM batch", ("custom_id", "response")),
)
# What such a file is refused for only because it is in the tool's own form.
FAULTS_OF_FORM = frozenset(
    {
        *("no-id", "no-text", "no-task", "bad-ids", "unknown-ids", "shifted-ids", "which-task"),
        *(
            "other-contest",
            "no-answer-field",
            "answer-not-text",
            "question-file",
            "other-version",
            "positions-for-ids",
        ),
    }
)


def tool_of(fields: Collection[str]) -> str | None:
    return next((tool for tool, names in _TOOLS if all(name in fields for name in names)), None)
