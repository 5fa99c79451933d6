"""A YAML file of settings, as people type it."""

import re
from typing import Any

import yaml

from evaluators.errors import Rejected
from evaluators.findings import Finding
from evaluators.formats.limits import Limits
from evaluators.formats.problems import reject, report, shown
from evaluators.formats.signatures import refuse_other_formats
from evaluators.formats.text import decode, storable
from evaluators.messages import say

_MOST_BYTES = 256 * 1024
_MOST_VALUES = 50_000
_MOST_CHARACTERS = 2_000_000
_MOST_PROBLEMS = 10
_MERGE = "tag:yaml.org,2002:merge"
_PLAIN_NUMBER = re.compile(r"[-+]?[\d_]{1,100}")
_SLIPS = {
    "yaml-fence": re.compile("^```"),
    "yaml-tab": re.compile(r"^ *\t|:\t"),
    "yaml-wide-space": re.compile("^ *[\u3000\xa0]|^\\s*\\w+:[\u3000\xa0]"),
    "yaml-wide-colon": re.compile(r"^\s*[A-Za-z_]\w*\s*："),
    "yaml-no-space": re.compile(r"^\s*[A-Za-z_]\w*:[^\s/]"),
    "yaml-quote": re.compile(r"""^\s*\w+: +(?:[^\s"'{\[].*: |[@`%*]|\{\w+\}\S)"""),
    "yaml-backslash": re.compile(r'^\s*\w+: +".*\\'),
}


def read_yaml(data: bytes, name: str) -> dict[str, Any]:
    """Raises Rejected, with the line and the likely cause."""
    if len(data) > _MOST_BYTES:
        reject("yaml-too-large", name)
    refuse_other_formats(data[:300], name)
    text = decode(data, name)
    try:
        return _Reader(text, name).settings()
    except yaml.MarkedYAMLError as wrong:
        marks = [mark for mark in (wrong.problem_mark, wrong.context_mark) if mark]
        places = [(mark.line, mark.column) for mark in marks]
        raise Rejected([_syntax(text, name, places, wrong.problem)]) from None
    except yaml.reader.ReaderError as wrong:
        before = text[: wrong.position].split("\n")
        place = (len(before) - 1, len(before[-1]))
        raise Rejected([_syntax(text, name, [place], wrong.reason)]) from None


class _Reader(yaml.SafeLoader):
    def __init__(self, text: str, name: str) -> None:
        super().__init__(text)
        self._text, self._file = text, name
        self._problems: list[Finding] = []
        self._depth = self._values = self._characters = 0
        self._deepest = Limits().nesting

    def settings(self) -> dict[str, Any]:
        root = self.get_single_node()
        if root is None or root.tag.endswith(":null"):
            return {}
        if not isinstance(root, yaml.MappingNode):
            line = root.start_mark.line
            raise Rejected([_syntax(self._text, self._file, [(line, 0)], None)])
        settings: dict[str, Any] = self._value(root, 1)
        if self._problems:
            raise Rejected(self._problems[:_MOST_PROBLEMS])
        return settings

    def fetch_flow_collection_start(self, token_class: Any) -> None:
        # The scanner looks far ahead, and slows with every bracket that is open.
        if self.flow_level > self._deepest:
            reject("too-deep", self._file, self.line + 1, most=self._deepest)
        super().fetch_flow_collection_start(token_class)

    def compose_node(self, parent: Any, index: Any) -> Any:
        self._depth += 1
        if self._depth > self._deepest + 1:
            reject("too-deep", self._file, self.line + 1, most=self._deepest)
        node = super().compose_node(parent, index)
        self._depth -= 1
        return node

    def _value(self, node: yaml.Node, depth: int) -> Any:
        """Aliases are written out here, so they are counted at their full size."""
        self._values += 1
        self._characters += len(node.value)
        if self._values > _MOST_VALUES or self._characters > _MOST_CHARACTERS:
            reject("yaml-too-large", self._file)
        if isinstance(node, yaml.ScalarNode):
            return self._scalar(node)
        if depth > self._deepest:
            reject("too-deep", self._file, node.start_mark.line + 1, most=self._deepest)
        if isinstance(node, yaml.SequenceNode):
            return [self._value(inner, depth + 1) for inner in node.value]
        return self._mapping(node, depth)

    def _mapping(self, node: yaml.Node, depth: int) -> dict[str, Any]:
        merged: dict[str, Any] = {}
        own: dict[str, Any] = {}
        for key, inner in node.value:
            value = self._value(inner, depth + 1)
            parts = value if isinstance(value, list) else [value]
            if key.tag == _MERGE and all(isinstance(part, dict) for part in parts):
                for part in parts:
                    merged = part | merged
            elif not isinstance(key, yaml.ScalarNode):
                self._complain("yaml-bad-name", key)
            elif (name := storable(key.value).strip("\ufeff")) in own:
                self._complain("yaml-repeated-name", key, name=shown(name))
            elif name.startswith(("\u3000", "\xa0")):
                place = (key.start_mark.line, key.start_mark.column)
                self._problems.append(_syntax(self._text, self._file, [place], None))
            else:
                own[name] = value
        return merged | own

    def _scalar(self, node: yaml.ScalarNode) -> Any:
        kind, text = node.tag.rpartition(":")[2], storable(node.value)
        if kind == "int":
            # YAML 1.1 would read 010 as 8 and 12:30 as 750.
            is_plain = _PLAIN_NUMBER.fullmatch(text) and text.strip("+-_")
            return int(text.replace("_", "")) if is_plain else text
        if kind in ("str", "value", "merge") or (kind == "float" and ":" in text):
            return text
        if kind == "timestamp" and text.endswith((" 24:00:00", "T24:00:00")):
            return text
        try:
            if kind in ("null", "bool", "float", "timestamp"):
                return self.yaml_constructors[node.tag](self, node)
        except (ValueError, LookupError, AttributeError):
            pass
        code = "yaml-bad-date" if kind == "timestamp" else "yaml-bad-value"
        self._complain(code, node, value=shown(text))
        return None

    def _complain(self, code: str, node: yaml.Node, **values: str) -> None:
        self._problems.append(report("error", code, self._file, node.start_mark.line + 1, **values))


def _syntax(text: str, name: str, places: list[tuple[int, int]], reason: str | None) -> Finding:
    """A slip is often noticed only a line later, so the line before is looked at too."""
    lines = text.split("\n")
    line, column = places[0] if places else (0, 0)
    cause = say("syntax.yaml-other", reason=shown(reason, 120)) if reason else None
    suspects = [*(place[0] for place in places), *range(line - 1, max(line - 4, -1), -1)]
    slips = (
        (suspect, match.end() - 1, slip)
        for suspect in suspects
        for slip, pattern in _SLIPS.items()
        if suspect < len(lines) and (match := pattern.search(lines[suspect][:500]))
    )
    if found := next(slips, None):
        line, column, cause = found[0], found[1], say(f"syntax.{found[2]}")
    values = {"row": line + 1, "column": column + 1, "cause": cause or say("syntax.yaml-no-names")}
    return report("error", "bad-yaml", name, line + 1, **values)
