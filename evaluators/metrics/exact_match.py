"""Exact match. The corrected profile first drops what models wrap an answer in."""

from evaluators.extraction.exact import normalised
from evaluators.extraction.wrapping import unwrapped
from evaluators.items import Item, Profile
from evaluators.kinds.text import FreeText
from evaluators.messages import Message, inline, say
from evaluators.metrics.metric import Metric, Scored


class ExactMatch(Metric):
    name, heading = "em", "ACC"
    label = inline("Exact match", "完全匹配")
    about = inline(
        "The share of answers that equal the reference.", "与标准答案一致的答案所占比例。"
    )
    kinds = (FreeText,)
    exact = True

    def compared(self, read: str, profile: Profile) -> str:
        return read.strip() if profile == "official" else normalised(unwrapped(read, short=True))

    def row(self, task: Scored, item: Item, answer: str, profile: Profile) -> bool:
        if answer in item.references:
            return True
        given = self.compared(answer, profile)
        # A reference may be all markup, as `<think>` is, and no answer still differs from it.
        return bool(given) and any(given == self.compared(key, profile) for key in item.references)

    def explain(
        self, task: Scored, item: Item, answer: str, value: float, profile: Profile
    ) -> Message:
        key = "explaining.em-equal" if value else "explaining.em-differs"
        return say(key, dropped=say(f"explaining.em-{profile}"))
