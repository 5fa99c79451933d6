"""Speed, growth and agreement of the answer readers.

    python -m benchmarks.stated_answers [LABELLED.jsonl]

A labelled row has `output`, `kind` (single or multi), `intended` and optionally `options`
and `question`.
"""

import argparse
import json
import time
from collections import Counter
from collections.abc import Callable, Sequence
from pathlib import Path

from evaluators.extraction.echo import after_prompt
from evaluators.extraction.entities import official_spans, stated_entities
from evaluators.extraction.exact import normalised
from evaluators.extraction.labels import first_occurring, stated_label
from evaluators.extraction.letters import stated_letters, written_letters
from evaluators.extraction.wrapping import unwrapped

Reader = Callable[[str], object]

OPTIONS = {"A": "变压器", "B": "断路器", "C": "隔离开关", "D": "哈" * 200 + "器"}
LETTERS = list(OPTIONS)
AUTHORS = ["鲁迅", "莫言"]
TYPES = ["时间", "人物", "机构", "事物", "出版物名", "数量词", "地点"]
SENTENCE = "老王清早到了杭州。"

READERS: dict[str, Reader] = {
    "stated_letters": lambda text: stated_letters(text, OPTIONS, multiple=True),
    "stated_label": lambda text: stated_label(text, AUTHORS),
    "written_letters": lambda text: written_letters(text, LETTERS),
    "normalised": normalised,
    "unwrapped": lambda text: unwrapped(text, short=True),
    "after_prompt": lambda text: after_prompt(text, None, [SENTENCE], list(OPTIONS.values())),
    "stated_entities": lambda text: stated_entities(text, TYPES, SENTENCE),
    "official_spans": lambda text: official_spans(text, SENTENCE),
}

# Each is repeated to the full length, between a start and an end that defeat the fast paths.
HOSTILE = [
    *" \n\t,;，(《“\\*哈Aa1",
    *("A ", "A,", "A.", "A或", "A的", "A.x\nB.y\n", "答案是", "答案是A。", "不是A", "A正确"),
    *("选项A", "answer is ", "really ", "哪项", "which ", "综上", "鲁迅", "是鲁迅。x", "鲁迅的"),
    *(
        "断路器",
        "<think>",
        "</think>",
        "<|",
        "\\boxed{",
        "\u0301\u0323",
        ",人物",
        "甲,人物 ",
        "a,b ",
    ),
    *("a b", ", ", "甲,", "✅", "|", "A(x)、", "如果选A"),
    *("<answer>", "\\boxed{甲}、", "<|begin_of_box|>", "```", "**", "<|im_start|>", "\nuser\n"),
    *("Here is my response:", "analysis", "\n答案：", "\nA", "老师说答案是A。", SENTENCE),
    *(SENTENCE + "\n答案：", "人物：", "甲:人物", "“", "{", '{"name": "', "“甲”,人物", "\n## "),
]


def seconds(read: Reader, texts: Sequence[str], repeats: int) -> float:
    timings = []
    for _ in range(repeats):
        start = time.process_time()
        for text in texts:
            read(text)
        timings.append(time.process_time() - start)
    return min(timings)


def hostile(unit: str, length: int) -> str:
    return "答案是A x" + unit * (length // len(unit)) + "!鲁迅B,地点 x"


def report_growth() -> None:
    print("Hostile text: the slowest at 300,000 characters, and the most growth from 30,000")
    print("(10 is linear, 100 quadratic; cases under 5 ms are too short to compare)")
    for name, read in READERS.items():
        large = {unit: seconds(read, [hostile(unit, 300_000)], 2) for unit in HOSTILE}
        growth = {
            unit: spent / (seconds(read, [hostile(unit, 30_000)] * 5, 1) / 5)
            for unit, spent in large.items()
            if spent > 0.005
        }
        worst = max(large, key=large.__getitem__)
        most = f"{max(growth.values()):.1f}x" if growth else "-"
        print(f"  {name:18}{large[worst] * 1000:7.1f} ms  {most:>6}  {worst!r}")


def report_usual() -> None:
    """The six ZhengMing tasks that these readers serve, at official size."""
    print("9,720 short answers: official reading, corrected reading, ratio")
    wordings = {"bare": ["{}"], "worded": ["答案是{}", "Answer: {}", "**{}**", "答案：{}。"]}
    wordings["sentences"] = ["我认为应该是{}。", "读完之后可以看出是{}，理由从略。"]
    for name, forms in wordings.items():
        tasks: list[tuple[int, str, Reader, Reader]] = [
            (2000, "C", lambda t: first_occurring(t, LETTERS), _read_letter),
            (2141, "莫言", lambda t: first_occurring(t, AUTHORS), READERS["stated_label"]),
            (2829, "《呐喊》", str.strip, normalised),
            (
                2750,
                "老王,人物 清早,时间 杭州,地点",
                READERS["official_spans"],
                READERS["stated_entities"],
            ),
        ]
        official = corrected = 0.0
        for count, answer, read_official, read_corrected in tasks:
            texts = [forms[index % len(forms)].format(answer) for index in range(count)]
            official += seconds(read_official, texts, 3)
            corrected += seconds(read_corrected, texts, 3)
        times = f"{official * 1000:7.1f} ms{corrected * 1000:7.1f} ms"
        print(f"  {name:18}{times}{corrected / official:6.1f}x")


def _read_letter(text: str) -> str | None:
    return stated_label(text, LETTERS, OPTIONS)


def report_agreement(path: Path) -> None:
    outcomes: Counter[str] = Counter()
    for line in path.read_bytes().splitlines():
        row = json.loads(line)
        options = row.get("options") or dict.fromkeys("ABCD", "")
        stated = stated_letters(
            row["output"], options, row["kind"] == "multi", row.get("question", "")
        )
        outcomes[
            "agree" if stated == set(row["intended"]) else "wrong" if stated else "unread"
        ] += 1
    print(f"{outcomes.total()} labelled outputs")
    for outcome in ("agree", "unread", "wrong"):
        print(f"  {outcome:18}{outcomes[outcome]:5}{outcomes[outcome] / outcomes.total():8.1%}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labelled", nargs="?", type=Path)
    if labelled := parser.parse_args().labelled:
        report_agreement(labelled)
    report_usual()
    report_growth()


if __name__ == "__main__":
    main()
