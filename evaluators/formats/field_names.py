"""The names that people give to the fields of a record, in lower case."""

from evaluators.extraction.width import nfkc

ITEM_IDS = ("id", "qid", "question_id", "item_id", "题号", "题目编号")
# The last two may only number the rows, so any other id goes first.
IDS = (*ITEM_IDS, "编号", "序号")
ANSWERS = ("answer", "答案")
# Where a key with the usual names holds its answer, in one form or another.
KEY_ANSWERS = ("answer", "gold", "label")
PREDICTIONS = ("prediction", "predict", "output", "预测", "预测答案", "预测结果")
QUESTIONS = ("question", "query", "text", "题目", "问题", "题干")

FRAMEWORK_ID = "doc_id"
FRAMEWORK_PROMPT = "prompt_0"
FRAMEWORK_ANSWER = "logit_0"

ANY_ID = frozenset({*IDS, FRAMEWORK_ID})
ANY_ANSWER = frozenset({*ANSWERS, *PREDICTIONS, FRAMEWORK_ANSWER})
KNOWN = ANY_ID | ANY_ANSWER | {*QUESTIONS, FRAMEWORK_PROMPT}


def field_name(written: object) -> str:
    # A BOM before a quoted heading keeps the csv module from seeing the quotes.
    return "" if written is None else nfkc(str(written)).strip().strip('\ufeff\u200b"').lower()
