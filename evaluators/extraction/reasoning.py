"""Reasoning blocks, in the markings that models give them."""

import re

_NAMES = (
    r"(?:(?:seed:|mm:|longcat_)?think(?:ing)?|reason(?:ing)?|thoughts?|thought_process|analysis"
    r"|reflection|scratchpad|思考(?:过程)?|推理(?:过程)?)"
)
_GRANITE = r"Here(?: is|['’]s) my"
_HEADING = r"(?:#{1,4} |\*\*)"
_HEADING_END = r"(?:[:：]?\*\*[:：]?|[:：]|(?=[ \r]*\n))"

# What opens a block, and what closes it. A prompt may have opened it, so that only the close is
# seen, and a reply that ran out of tokens never closes it.
_MARKED = [
    (rf"(?i:<{_NAMES}>)", rf"(?i:</{_NAMES}>)"),
    (r"<\|think\|>", r"<\|/think\|>"),
    (r"&lt;think&gt;", r"&lt;/think&gt;"),
    (r"\[THINK\]", r"\[/THINK\]"),  # Magistral
    (r"◁think▷", r"◁/think▷"),  # Kimi
    (r"<\|START_THINKING\|>", r"<\|END_THINKING\|>"),  # Command
    (r"<\|begin_of_thought\|>", r"<\|end_of_thought\|>"),  # OpenThinker
    (r"<\|inner_prefix\|>", r"<\|inner_suffix\|>"),  # Apertus
    (r"<\|channel>thought", r"<channel\|>"),  # Gemma
    (r"<unused94>", r"<unused95>"),  # MedGemma
    (r"<start_working_out>", r"<end_working_out>"),  # Unsloth's recipes
    (r"<\|im_start\|>think", r"<\|im_start\|>answer"),  # s1
    (rf"\A\s*+{_GRANITE} thought process:", rf"{_GRANITE} response:"),
    (r"\A\s*+Here are my reasoning steps:", r"\[BEGIN FINAL RESPONSE\]"),  # Apriel
    (r"\A\s*+Thinking\.\.\.\r?\n", r"\.\.\.done thinking\."),  # Ollama
    # gpt-oss, with its special tokens and decoded without them.
    (
        r"(?:<\|start\|>assistant)?<\|channel\|>(?:analysis|commentary)",
        r"<\|channel\|>final(?: ?<\|constrain\|>\w{1,20})?(?:<\|message\|>)?",
    ),
    (r"\A\s*+(?:assistant)?analysis(?=[A-Z]|用户|我们|题目)", r"assistantfinal"),
]
# These are ordinary text too, so they count only as a pair that opens the reply.
_PAIRED = [
    (r"(?:assistant\s?)?analysis", r"assistant\sfinal"),
    (r"(?=final[A-Z]{1,10}\b)", r"final"),
    (r"<details[^<>]{0,80}>", r"</details>"),
    (r"```think(?:ing)?\b", r"\n```"),
    (
        rf"{_HEADING}(?i:thinking|thoughts?|reasoning|思考(?:过程)?){_HEADING_END}",
        rf"\n{_HEADING}(?i:(?:final )?(?:response|answer)|(?:最终)?(?:回答|回复|答案))"
        rf"{_HEADING_END}",
    ),
]

_CLOSES = {f"open{index}": re.compile(close) for index, (_, close) in enumerate(_MARKED)}
_ANY_MARK = "|".join(f"(?P<open{i}>{pair[0]})|{pair[1]}" for i, pair in enumerate(_MARKED))
# The look-ahead only saves time: each mark opens the text, or begins with one of these.
_MARK = re.compile(rf"(?=[<&\[◁H.a]|\A)(?:{_ANY_MARK})")
_PAIR = re.compile("|".join(rf"\s*+{a}.*?{b}" for a, b in _PAIRED), re.DOTALL)


def without_thinking(text: str) -> str:
    """The text less its reasoning blocks."""
    kept: list[str] = []
    start = pair.end() if (pair := _PAIR.match(text)) else 0
    while mark := _MARK.search(text, start):
        if mark.lastgroup is None:  # A close, so all before it was reasoning.
            kept, start = [], mark.end()
            continue
        kept.append(text[start : mark.start()])
        close = _CLOSES[mark.lastgroup].search(text, mark.end())
        if close is None:
            return "".join(kept) + _final_answer(text[mark.end() :])
        start = close.end()
    return "".join(kept) + text[start:]


def first_mark(text: str) -> int:
    """Where reasoning is first marked, or else the text's length."""
    return mark.start() if (mark := _MARK.search(text)) else len(text)


def _final_answer(unclosed: str) -> str:
    """A block that ends in a whole `<answer>` was not cut off: the model forgot to close it."""
    _, opening, answer = unclosed.rpartition("<answer>")
    return opening + answer if opening and answer.rstrip().endswith("</answer>") else ""
