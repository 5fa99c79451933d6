"""A kind and a lower-is-better metric that the product does not have. The manual shows them."""

import re
from typing import Any

from evaluators.fields import refuse
from evaluators.items import Answer, Item, Profile
from evaluators.kinds.kind import Kind
from evaluators.kinds.record_fields import Fields
from evaluators.messages import inline
from evaluators.metrics.metric import Metric, Scored


class Year(Kind):
    label = inline("A year", "一个年份")
    takes_json = True
    reply_tokens = 16

    def read_key(self, fields: Fields, text: str) -> dict[str, Any]:
        if fields.get("answer") is not None and year_in(fields["answer"]) is None:
            refuse("answer", "answers.not-a-number", value=str(fields["answer"]))
        return {"answer": year_in(fields.get("answer"))}

    def example(self, item: Item) -> Answer:
        return 1919

    def read(self, item: Item, answer: Answer, profile: Profile) -> str | None:
        return None if year_in(answer) is None else str(year_in(answer))

    def extract(self, item: Item, reply: str, *, short: bool = False) -> Answer:
        found = re.findall(r"\d{4}", reply)
        return int(found[-1]) if found else ""


def year_in(answer: Answer) -> int | None:
    return int(answer) if re.fullmatch(r"\d{4}", str(answer)) else None


class YearsOff(Metric):
    name = "years_off"
    label = inline("Years off", "年份误差")
    about = inline(
        "The mean distance from the right year, up to 100. A missing year counts as 100.",
        "与正确年份之差的平均，每题至多按 100 计。未给出年份的按 100 计。",
    )
    kinds = (Year,)
    direction = -1
    scale = 1

    def row(self, task: Scored, item: Item, answer: Answer, profile: Profile) -> int:
        year = year_in(answer)
        return 100 if year is None else min(abs(year - item.reference), 100)
