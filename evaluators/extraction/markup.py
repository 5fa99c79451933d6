"""Model text without its markup, in the one spelling that the cues are written for."""

import re

from evaluators.extraction.reasoning import without_thinking
from evaluators.extraction.turns import END_OF_TURN, STRAY_TOKEN
from evaluators.extraction.width import nfkc

NEW_TURN = "\f"
"""Marks where a model ran on past its answer, into another turn or question."""

_LEAD_IN = re.compile(r"(?:正确)?答案[是为:：]|Answer: ")
_GLM_BOX = "<|begin_of_box|>"
_HEAD, _TAIL = 2_000, 4_000
_BROKEN_SENTENCE = re.compile(r"[^\n。.]{0,200}[\n。.]")
_ENDS_CELL = r"(?=[ )|]{0,4}(?:\n|\Z))"
_QUESTION = r"(?:\?|\( ?\)|下列)[^\n]{0,40}+"
_SIMPLIFIED = str.maketrans("選項確錯誤應為對擇", "选项确错误应为对择")
# No rewrite applies to a text of these alone.
_PLAIN_WORDS = re.compile(r"(?:[^\W_]++|[,.:;!?()。、“”‘’《》—])*+")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in [
        (r"\}[$ ]{0,3}(?:[,、和与]|and)[$ ]{0,3}\\boxed\{", "、"),
        (r"(?<=[A-Z])~(?=[A-Z])", "-"),
        # A tick or a cross is a verdict on its own line, at whichever end it stands.
        (r"(?m)^[ •-]{0,3}([✓✔✅✗✘❌])\ufe0f? ?(.*)", r"\2\1"),
        (rf"\(?(?:[✓✔✅]\ufe0f?|√{_ENDS_CELL})\)?", "(正确)"),
        (rf"\(?(?:[✗✘❌]\ufe0f?|×{_ENDS_CELL})\)?", "(错误)"),
        (r"(?m)^\| ?([^|\n]{1,40}?) ?\|", r"\1:"),
        (r"\\(?:boxed|fbox)(?![a-z])|(?i:<(?:final[_ ]?)?answer>|\[ANSWER\])|<答案>", " answer:"),
        (r"\\(?:text|math)[a-z]{0,4}+|\\(?:left|right|quad)\b|\\[()\[\], ;!]|[~\t]", " "),
        (r"(?i:</?[a-z][a-z_]{1,12}>|\[/ANSWER\])|</?[a-z]>|</答案>|\[END FINAL RESPONSE\]", ""),
        (r"```[a-z]{1,12}\n|[*$`{}\u200b-\u200f\ufeff\ue000-\uf8ff]|__", ""),
        (r"  +", " "),
        # Spacing beside Chinese is arbitrary.
        (r" (?=[^ -~])|(?<=[^ -~]) ", ""),
        (r"\n\n\n+", "\n\n"),
        (r"\n(?=(?i:问题?|题目|question|q|text|human|user) ?:)", f"\n{NEW_TURN}\n"),
        # A base model goes on to set itself another question, with options of its own.
        (rf"({_QUESTION})\n\n?(?=\(?A[.:、)])", rf"\1\n{NEW_TURN}\n"),
    ]
]


def bare(text: str) -> str:
    """The text without the commonest wrapping. Where that leaves a choice, nothing more is read."""
    text = text.strip(" \n*。.")
    return text[lead_in.end() :] if (lead_in := _LEAD_IN.match(text)) else text


def plain(text: str) -> str:
    """Drop reasoning blocks, tags, Markdown and LaTeX wrappers; fold widths and spaces."""
    text = END_OF_TURN.sub(f"\n{NEW_TURN}\n", without_thinking(text))
    if "<" in text:
        text = STRAY_TOKEN.sub("", text.replace("<eoa>", "\n").replace(_GLM_BOX, "<answer>"))
    # İ is the one character that lower-casing lengthens, which would shift positions.
    text = nfkc(_abridged(text.strip())).replace("\r", "").replace("İ", "I").translate(_SIMPLIFIED)
    if not _PLAIN_WORDS.fullmatch(text):
        for pattern, replacement in _REWRITES:
            text = pattern.sub(replacement, text)
    return text.strip()


def _abridged(text: str) -> str:
    """An answer is stated near one end, and reading all of a hostile text would take long."""
    if len(text) <= _HEAD + _TAIL:
        return text
    broken = _BROKEN_SENTENCE.match(text, len(text) - _TAIL)
    return f"{text[:_HEAD]}…\n\n…{text[broken.end() if broken else -_TAIL :]}"
