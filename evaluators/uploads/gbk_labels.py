"""A GBK file with very little Chinese can also be valid UTF-8: 鲁迅 then reads as `³Ѹ`."""

import re
from contextlib import suppress

from evaluators.items import Answer, Item

# Neither ASCII nor Chinese.
_MISREAD = re.compile("[^\0-\x7f\u3000-\u9fff\uff00-\uffef]")


def restore_gbk_label(answer: Answer, item: Item) -> Answer:
    """The answer with each label or option whose GBK bytes it holds spelt as the item does."""
    if (item.choices or item.options) and isinstance(answer, str) and _MISREAD.search(answer):
        labels = (*item.choices, *item.option_texts().values())
        for label in () if answer in labels else labels:
            with suppress(UnicodeDecodeError):
                answer = answer.replace(label.encode("gb18030").decode(), label)
    return answer
