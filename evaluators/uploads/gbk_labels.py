"""A GBK file with very little Chinese can also be valid UTF-8: 鲁迅 then reads as `³Ѹ`."""

import re

from evaluators.items import Answer, Item

_NEITHER_ASCII_NOR_CHINESE = re.compile("[^\0-\x7f\u3000-\u9fff\uff00-\uffef]")


def restore_gbk_label(answer: Answer, item: Item) -> Answer:
    """The item's label or option whose GBK bytes the answer has, or else the answer itself."""
    is_odd = isinstance(answer, str) and _NEITHER_ASCII_NOR_CHINESE.search(answer)
    if not is_odd or answer in item.choices:
        return answer
    written, labels = answer.encode().strip(), (*item.choices, *item.option_texts().values())
    return next((label for label in labels if label.encode("gb18030") == written), answer)
