"""What the name of a field or a file usually means. Every list is in lower case."""

import re
from collections.abc import Iterable

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[^\W\dA-Za-z_]+")


def _listed(text: str) -> tuple[str, ...]:
    return tuple(text.split())


# The likeliest first: beside `label`, a `target` is what the label is about.
ANSWERS = _listed(
    """answer answers 答案 正确答案 标准答案 参考答案 gold label labels 标签 output outputs ref refs
    reference references triplets triples tuples quadruples quads spo entities relations events
    summary 摘要 translation 译文 tgt score 分数 similarity relatedness rating target targets
    correction corrected response completion solution sentiment polarity stance intent emotion
    keywords keyphrases tags class category 类别"""
)
# Several fields, or a list, under one of these are so many right answers.
REFERENCES = _listed("answer answers ref refs reference references target targets tgt translation")
LABELS = _listed("label labels 标签 class category 类别 sentiment polarity stance intent emotion")
OPTIONS = _listed("options option choices 选项 choice candidates endings alternatives")
# Entrants get only fields that are named with these words.
INPUTS = _listed(
    """text texts question query content context contexts passage passages paragraph story
    article document doc sentence sentences sent premise hypothesis claim statement source src
    input inputs instruction instructions prompt problem title body stem dialog dialogue
    conversation utterance utterances speakers tokens words review tweet post fact
    题目 问题 题干 文本 正文 内容 材料 文章 段落 上下文 句子 原文 标题 指令 前提 假设"""
)
# Such words may stand beside those, as in `ori_sentence`. Any other may change the meaning.
QUALIFIERS = _listed("ori orig origin original raw a b c first second en zh")
INSTRUCTIONS = _listed("instruction instructions 指令")
PASSAGES = _listed(
    """text texts content context contexts passage passages paragraph story article document doc
    sentence sentences body dialog dialogue conversation source src input fact
    文本 正文 内容 材料 文章 段落 上下文 句子 原文"""
)
# Never an input, even where nothing else is one.
TELLING = (
    *ANSWERS,
    *_listed(
        """explanation explanations interpretation rationale reason reasoning analysis evidence
        cot thought steps hint edit edited edits correct right fixed rewrite rewritten truth key
        aspects opinions spans annotation annotations 解析 解释 分析 理由 依据"""
    ),
)

TRAINING = _listed("train training trainset 训练 训练集")
DEVELOPMENT = _listed("dev val valid validation devset 验证集 开发集")
TESTING = _listed("test testing testset 测试 测试集")
SPLITS = (*TRAINING, *DEVELOPMENT, *TESTING)
UPLOADS = _listed("submission submit pred preds prediction predictions baseline 提交示例 提交样例")


def words_in(name: str) -> list[str]:
    """`PairID`, `pair_id` and `pair-id.2` are all `pair` and `id`."""
    return [word.lower() for word in _WORD.findall(name)]


def has_word(name: str, known: Iterable[str]) -> bool:
    return not set(words_in(name)).isdisjoint(known)


def is_input(name: str) -> bool:
    rest = [word for word in words_in(name) if word not in QUALIFIERS]
    return bool(rest) and all(word in INPUTS for word in rest)
