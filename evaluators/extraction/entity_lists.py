"""The (name, type) pairs in a list of entities, however it is punctuated."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

Pair = tuple[str, str]

_OPENING, _CLOSING = "“‘\"'「『(（[【{<`*", "”’\"'」』)）]】}>`*"
_CLOSER = dict(zip(_OPENING, _CLOSING, strict=True))
_OPENS, _CLOSES = (f"[{re.escape(marks)}]" for marks in (_OPENING, _CLOSING))
_SEPARATOR = re.compile(r"([\s;；]+)")
_COMMA_AND_SPACE = re.compile(r"([,，])[ \t]+")
_LEAD_IN = re.compile(r"\s*(?:答案|实体|answer|entities)[:：]", re.IGNORECASE)
_ANY_PAIR = re.compile(rf"(.+)[,，]{_OPENS}?([^\W\d]\w*){_CLOSES}*+[。.,，、]?")
_SEPARATOR_IN_NAME = re.compile(r"[A-Za-z0-9] \w|\w [A-Za-z0-9]|[A-Za-z]\. [A-Za-z]|\w[;；]\w")
# What may stand before a name: a list's number or bullet, a heading, a quotation mark.
_DECORATION = re.compile(
    rf"[^\n:：,，]{{1,16}}[:：]|[(（]?\d{{1,3}}[.、)）]|[①-⑳]|[-•·|,，、/\s]|{_OPENS}"
)
_MOST_DECORATIONS = 8
_BETWEEN_NAMES = re.compile(r"[\n,，、;；|]")
_OBJECT = re.compile(r"\{[^{}]*+\}")
_FIELD = re.compile(r"""["'](\w{1,20})["'] ?: ?(?:"([^"\n]*+)"|'([^'\n]*+)')""")
_NAME_FIELDS = ("name", "text", "entity", "word", "mention", "span", "名称", "实体")
_TYPE_FIELDS = ("type", "label", "entity_type", "category", "tag", "类型", "类别")
_NO_NAME = re.compile(r"\W*+|\d\.|无|没有|none|null|n/a", re.IGNORECASE)


class _Anchors(NamedTuple):
    """Where a type stands: after a comma, after any mark, before its names, and after a space."""

    comma: re.Pattern[str]
    marked: re.Pattern[str]
    heading: re.Pattern[str]
    spaced: re.Pattern[str]


def listed_entities(output: str, types: Sequence[str], text: str = "") -> list[Pair]:
    """The pairs in the order written, those of an unknown type included.

    `text`, the item's sentence, settles which marks belong to a name: one that occurs there is
    whole.
    """
    if (simple := _simple_pairs(output, types)) is not None:
        return simple
    lead_in = _LEAD_IN.match(output)
    output = output[lead_in.end() :] if lead_in and lead_in[0] not in text else output
    anchors = _anchors(tuple(types))
    if "{" in output and (pairs := list(_objects(output))):
        return pairs
    if anchors.comma.search(output):
        return list(_before_types(output, anchors.marked, text))
    marked, heading = anchors.marked.search(output), anchors.heading.search(output)
    if heading and not (marked and marked.start(1) <= heading.start(1)):
        return list(_under_headings(output, anchors.heading, text))
    return list(_before_types(output, anchors.marked if marked else anchors.spaced, text))


def _simple_pairs(output: str, types: Sequence[str]) -> list[Pair] | None:
    """Most lists are as asked, with either comma, and each name is a word or a title."""
    pairs = []
    for piece in output.replace("，", ",").replace(", ", ",").split():
        name, _, kind = piece.partition(",")
        if kind not in types or not name.strip("《》").isalpha():
            return None
        pairs.append((name, kind))
    return pairs


@lru_cache(maxsize=64)
def _anchors(types: tuple[str, ...]) -> _Anchors:
    kinds = "|".join(re.escape(kind) for kind in sorted(types, key=len, reverse=True)) or "(?!)"
    ending = r"[。.,，、|/]?(?:\s*+[;；]++|\s|\Z)|[。,，、|/！!]"
    kind = rf"{_OPENS}{{0,2}}({kinds})(?:{_CLOSES}++(?! ?[:：])(?:{ending})?|{ending})"
    comma = r"[,，][^\S\n]*+"
    other = r"(?<=[^\s:：/|—–=,，-])(?: ?(?:[:：/|\t→]|[-—–=]{1,2}>?) ?| ?(?=[(（\[【]))"
    return _Anchors(
        re.compile(rf"{comma}{kind}"),
        re.compile(rf"(?:{comma}|{other}){kind}"),
        re.compile(rf"(?<!\w)({kinds}){_CLOSES}{{0,2}} ?[:：]"),
        re.compile(rf"(?<=\S)[ \u3000、]{kind}"),
    )


def _before_types(output: str, anchors: re.Pattern[str], text: str) -> Iterator[Pair]:
    """Each name is what stands between one type and the next."""
    start, is_quoted = 0, output.rstrip("。. \r\n").endswith(tuple(_CLOSING))
    for anchor in anchors.finditer(output):
        # As in `空间-时间,事物`. A sentence is short, which keeps this linear.
        is_near = anchor[0][0] not in ",，" and anchor.end(1) - start <= len(text)
        if is_near and output[start : anchor.end(1)].strip() in text:
            continue
        name = output[start : anchor.start()].strip()
        if name not in text and (name := _unmarked(name, text)) not in text:
            earlier, name = _last_name(name)
            yield from _unknown_pairs(earlier, text) if earlier else ()
            name = _unmarked(name, text)
        # The list's own opening mark, which the sentence may happen to have before the name too.
        if is_quoted and len(name) > 1 and _CLOSER.get(name[0], name[1]) not in name[1:]:
            name = name[1:]
        if name:
            yield name, anchor[1]
        start = anchor.end()
    if start < len(output):
        yield from _unknown_pairs(output[start:], text)


def _unmarked(name: str, text: str) -> str:
    """The name less the fewest marks for the sentence to hold it. Otherwise it stays as it is."""
    rest = name
    for _ in range(_MOST_DECORATIONS if text else 0):
        for bare in (rest, rest[:-1] if rest[-1:] in _CLOSING else "", rest.rstrip(_CLOSING)):
            if bare and bare in text:
                return bare
        if not (mark := _DECORATION.match(rest)):
            break
        rest = rest[mark.end() :]
    return name


def _under_headings(output: str, headings: re.Pattern[str], text: str) -> Iterator[Pair]:
    """As in `人物：老王、小李`, and in a JSON object with a list for each type."""
    _, *parts = headings.split(output)
    for kind, names in zip(parts[::2], parts[1::2], strict=True):
        for written in _BETWEEN_NAMES.split(names.strip().partition("\n\n")[0]):
            name = written.strip(f" \t\r-。{_OPENING}{_CLOSING}")
            for word in [name] if name in text or name.isascii() else name.split():
                if not _NO_NAME.fullmatch(word):
                    yield _unmarked(word, text), kind


def _objects(output: str) -> Iterator[Pair]:
    """As in `[{"name": "老王", "type": "人物"}]`."""
    for found in _OBJECT.findall(output):
        fields = {name.lower(): one or other for name, one, other in _FIELD.findall(found)}
        name, kind = (
            next(filter(None, map(fields.get, names)), "") for names in (_NAME_FIELDS, _TYPE_FIELDS)
        )
        if name and kind:
            yield name, kind


def _last_name(stretch: str) -> tuple[str, str]:
    """Split the text between two anchors into what comes before the name, and the name."""
    parts = _SEPARATOR.split(stretch)
    first = len(parts) - 1
    while first and _continues_name(parts, first):
        first -= 2
    return "".join(parts[:first]), "".join(parts[first:])


def _continues_name(parts: Sequence[str], index: int) -> bool:
    """Whether the word before `parts[index]` is in the same name, as in `New York` or `甲；乙`."""
    word, separator = parts[index - 2], parts[index - 1]
    follows_comma = index >= 4 and parts[index - 4].endswith((",", "，"))
    if follows_comma or _ANY_PAIR.fullmatch(word):
        return False
    return bool(_SEPARATOR_IN_NAME.search(word[-2:] + separator[:2] + parts[index][:1]))


def _unknown_pairs(stretch: str, text: str) -> Iterator[Pair]:
    for word in _SEPARATOR.split(_COMMA_AND_SPACE.sub(r"\1", stretch)):
        if pair := _ANY_PAIR.fullmatch(word):
            yield _unmarked(pair[1], text), pair[2]
