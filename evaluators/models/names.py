"""Whether two names, as people and hubs write them, can be those of one model."""

import re
from dataclasses import dataclass
from typing import Literal

from evaluators.extraction.width import nfkc

# Unclear: a name such as `checkpoint-500` says nothing of the model in it.
NameMatch = Literal["agrees", "contradicts", "unclear"]

_FAMILIES = (
    "aquila|baichuan|bloom|claude|deepseek|doubao|ernie|falcon|gemini|gemma|glm|gpt|grok|hunyuan|"
    "internlm|kimi|llama|minicpm|mistral|mixtral|olmo|phi|qwen|smollm|vicuna|xverse|yi"
)
_OTHER_SPELLINGS = {
    **{"通义千问": "qwen", "千问": "qwen", "百川": "baichuan", "文心一言": "ernie"},
    **{"chatglm": "glm", "chatgpt": "gpt"},
}
# What ends in a size is a model, as in ChatGLM2-6B/LoRA.
_OWNER = re.compile(r"(?<![\w.-])(?![a-z0-9_.-]*\db/)[a-z0-9][a-z0-9_.-]*/(?=\w)")
# As in internlm2_5-7b and Qwen-1_8B, but not in qwen2_7b.
_POINT = re.compile(r"(?<=\d)_(?=\d(?![\d.]*b))|(?<=-\d)_(?=\db)")
_SIZE = re.compile(r"(?<![a-z\d.])((?:\d+x)?\d+(?:\.\d+)?) ?([bm])(?![a-z])")
_VERSION = r"(?:[-_ ]?v?(r?\d{1,2}(?:\.\d)?o?)(?![\d.]* ?[bmx](?![a-z])|\d)|(?![a-z]))"
_KNOWN = re.compile(rf"(?<![a-z])({_FAMILIES}){_VERSION}")
_FIRST_WORD = re.compile(rf"([a-z]+){_VERSION}")


@dataclass(frozen=True)
class _Name:
    letters: str
    # Each family that it mentions, with its version or "".
    families: dict[str, str]
    is_known: bool
    sizes: set[tuple[str, str]]


def compare_names(declared: str, recorded: str) -> NameMatch:
    """They contradict each other by family, version or size. A suffix such as `-Chat` does not."""
    one, other = _parsed(declared), _parsed(recorded)
    if one.letters == other.letters:
        return "agrees"
    have_sizes = bool(one.sizes and other.sizes)
    if have_sizes and not one.sizes & other.sizes:
        return "contradicts"
    if not (shared := one.families.keys() & other.families.keys()):
        return "contradicts" if one.is_known and other.is_known else "unclear"
    for versions in ({one.families[family], other.families[family]} for family in shared):
        # ChatGLM alone may be any version, but ChatGLM-6B is the first.
        if len(versions) == 1 or ("" in versions and not have_sizes):
            # A name without a size, such as qwen-max, may be that of a far larger model.
            return "unclear" if one.sizes and not other.sizes else "agrees"
    return "contradicts" if one.is_known or have_sizes else "unclear"


def _parsed(written: str) -> _Name:
    name = _POINT.sub(".", _OWNER.sub("", nfkc(written).casefold()))
    for spelling, family in _OTHER_SPELLINGS.items():
        name = name.replace(spelling, family)
    known = _KNOWN.findall(name)
    named = known or _FIRST_WORD.findall(name)[:1]
    families = {family: version.removesuffix(".0").replace(".", "") for family, version in named}
    sizes = set(_SIZE.findall(name))
    # Beside billions, a figure such as 1M is the length of the context.
    sizes = {size for size in sizes if size[1] == "b"} or sizes
    return _Name(re.sub(r"[^\w.]|_", "", name), families, bool(known), sizes)
