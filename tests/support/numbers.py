"""A kind and a lower-is-better metric that the product does not have. The manual shows them."""

import re

from evaluators.fields import refuse
from evaluators.kinds.kind import Kind
from evaluators.messages import inline
from evaluators.metrics.metric import Metric


class Number(Kind):
    label = inline("A number", "一个数")
    takes_json = True
    reply_tokens = 16

    def read_key(self, fields, text):
        if fields.get("answer") is not None and number_in(fields["answer"]) is None:
            refuse("answer", "key.not-text")
        return {"answer": number_in(fields.get("answer"))}

    def example(self, item):
        return 42

    def read(self, item, answer, profile):
        return None if number_in(answer) is None else f"{number_in(answer):g}"

    def extract(self, item, reply, *, short=False):
        found = re.findall(r"-?\d+(?:\.\d+)?", reply)
        return float(found[-1]) if found else ""


def number_in(answer):
    is_number = re.fullmatch(r"-?\d{1,9}(\.\d+)?", str(answer))
    return float(answer) if is_number else None


class MeanAbsoluteError(Metric):
    name = "mae"
    label = inline("Mean absolute error", "平均绝对误差")
    about = inline(
        "The mean distance from the reference. A missing number counts as 0.",
        "与标准答案之差的绝对值的平均。未给出的数按 0 计。",
    )
    kinds = (Number,)
    direction = -1
    scale = 1

    def row(self, task, item, answer, profile):
        return abs((number_in(answer) or 0) - item.reference)
