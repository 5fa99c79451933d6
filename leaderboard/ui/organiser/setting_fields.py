"""One kind of setting a class: its texts in a form, its controls, and the change they make.

Settings are nested as in contest.yaml, and a `path` such as `awards.min_pool` names one.
"""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from datetime import datetime
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

from evaluators.contest.settings import SETTINGS_FILE
from evaluators.findings import Finding
from evaluators.messages import Language, Message, Named, say, topic_texts
from leaderboard.service.awards.results import award_title
from leaderboard.service.errors import Invalid
from leaderboard.ui import controls, forms
from leaderboard.ui.markup import Content, Words, h

Texts = Mapping[str, str]

LANGUAGE_NAMES: dict[Language, str] = {"en": "English", "zh": "中文"}
_MILESTONE = re.compile(r"(\d{4}\S{4,7}(?:\s+\d{1,2}[:：]\d\d)?)\s+(\S.*)")
_LEVELS = (1, 2, 3)
_HAND_IN = re.compile(r"^hand_ins\.[^.]+\.")
_OWNER = re.compile(r"^(tasks|groups|tracks)\.[^.]+\.(metrics\.[^.]+\.)?")


def words_for(path: str, suffix: str = "") -> Message | None:
    """A task's, group's, track's or metric's setting has the words of the same setting anywhere."""
    own = _OWNER.sub("", _HAND_IN.sub("hand_in.", path))
    name = (own + suffix).replace(".", "-").replace("_", "-")
    return say(f"setup.{name}") if name in topic_texts("setup") else None


@dataclass(frozen=True)
class Setting(ABC):
    path: str
    _: KW_ONLY
    # For one task's or group's setting: whose it is.
    owner: Named | None = None

    @property
    def label(self) -> Words:
        words = words_for(self.path) or self.path
        return say("setup.of-one", setting=words, owner=self.owner) if self.owner else words

    @property
    def hint(self) -> Message | None:
        if self.path.startswith("tracks."):
            return None if isinstance(self, Bilingual) else say("setup.as-in-settings")
        return None if self.owner else words_for(self.path, "-hint")

    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        return {self.path: "" if value is None else str(value)}

    def read(self, sent: Texts) -> Any:
        return sent[self.path] or None

    def refusal(self, field: str, problem: Message) -> tuple[Words, Message]:
        """A problem with `field`, which is this setting or a part of it, as the form words it."""
        return self.label, problem

    @abstractmethod
    def draw(self, texts: Texts) -> Content: ...


class TextLine(Setting):
    def draw(self, texts: Texts) -> Content:
        return controls.field(self.path, self.label, self.hint, value=texts[self.path])


@dataclass(frozen=True)
class Date(Setting):
    required: bool = False

    @property
    def hint(self) -> Message | None:
        return words_for(self.path, "-required-hint" if self.required else "-hint")

    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        if value is None:
            return {self.path: ""}
        local = datetime.fromisoformat(value).astimezone(zone)
        # As a browser writes it, so that a date left alone is no change.
        return {self.path: f"{local:%Y-%m-%dT%H:%M:%S}".removesuffix(":00")}

    def draw(self, texts: Texts) -> Content:
        shown = {"type": "datetime-local", "step": "1", "max": "9998-12-31T23:59"}
        return controls.field(
            self.path,
            self.label,
            self.hint,
            value=texts[self.path],
            required=self.required,
            **shown,
        )


@dataclass(frozen=True)
class Number(Setting):
    least: int = 1
    whole: bool = True
    percent: bool = False
    required: bool = True

    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        return {self.path: "" if value is None else _plain(value, 2 * self.percent)}

    def read(self, sent: Texts) -> Any:
        value = forms.number(sent[self.path], self.label)
        return float(_plain(value, -2)) if self.percent and value is not None else value

    def refusal(self, field: str, problem: Message) -> tuple[Words, Message]:
        return self.label, _in_percent(problem) if self.percent else problem

    def draw(self, texts: Texts) -> Content:
        return controls.field(
            self.path,
            self.label,
            self.hint,
            type="number",
            value=texts[self.path],
            min=self.least,
            max=100 if self.percent else None,
            step=1 if self.whole else "any",
            required=self.required,
        )


@dataclass(frozen=True)
class Choice(Setting):
    values: Sequence[object]
    # What it is while contest.yaml does not set it.
    usual: str = ""

    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        return {self.path: self.usual if value is None else str(value)}

    def draw(self, texts: Texts) -> Content:
        choices = [(str(v), self._name(v)) for v in self.values]
        unset = [] if texts[self.path] else [("", say("setup.unset"))]
        return forms.choice(self.path, self.label, [*unset, *choices], texts[self.path], self.hint)

    def read(self, sent: Texts) -> Any:
        return {str(v): v for v in self.values}.get(sent[self.path], sent[self.path] or None)

    def refusal(self, field: str, problem: Message) -> tuple[Words, Message]:
        if "allowed" not in problem.values:
            return self.label, problem
        allowed = [self._name(value) for value in self.values]
        return self.label, say(problem.key, **{**problem.values, "allowed": allowed})

    def _name(self, value: object) -> Words:
        return words_for(self.path, f"-{value}") or str(value)


class Flag(Setting):
    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        return {self.path: "on" if value else ""}

    def read(self, sent: Texts) -> Any:
        return bool(sent[self.path])

    def draw(self, texts: Texts) -> Content:
        return h("div.jb-wide", forms.tick(self.path, self.label, bool(texts[self.path])))


@dataclass(frozen=True)
class Ticks(Setting):
    choices: Mapping[str, Words]

    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        return {f"{self.path}.{name}": "on" if name in value else "" for name in self.choices}

    def read(self, sent: Texts) -> Any:
        return [name for name in self.choices if sent[f"{self.path}.{name}"]]

    def draw(self, texts: Texts) -> Content:
        named = {f"{self.path}.{name}": words for name, words in self.choices.items()}
        ticks = [forms.tick(name, words, bool(texts[name])) for name, words in named.items()]
        return h("div.jb-field.jb-wide", h("span", self.label), h("div.jb-ticks", ticks))


class Names(Setting):
    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        return {self.path: "\n".join(value or ())}

    def read(self, sent: Texts) -> Any:
        return [line.strip() for line in sent[self.path].splitlines() if line.strip()]

    def draw(self, texts: Texts) -> Content:
        return forms.paragraph(self.path, self.label, texts[self.path], self.hint, rows=2)


class OptionalNames(Names):
    def read(self, sent: Texts) -> Any:
        return super().read(sent) or None


@dataclass(frozen=True)
class Bilingual(Setting):
    """Either language may be left blank; the other then serves for both."""

    rows: int = 1

    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        return {
            f"{self.path}.{code}": value[code].strip() if value else "" for code in LANGUAGE_NAMES
        }

    def read(self, sent: Texts) -> Any:
        return {
            code: text for code in LANGUAGE_NAMES if (text := sent[f"{self.path}.{code}"])
        } or None

    def draw(self, texts: Texts) -> Content:
        return h("div.jb-halves.jb-wide", [self._one(texts, code) for code in LANGUAGE_NAMES])

    def _one(self, texts: Texts, code: Language) -> Content:
        name = f"{self.path}.{code}"
        label = say("setup.in-language", label=self.label, language=LANGUAGE_NAMES[code])
        if self.rows == 1:
            return controls.field(name, label, value=texts[name])
        return forms.paragraph(name, label, texts[name], code == "en" and self.hint, rows=self.rows)


class Milestones(Setting):
    """A line each: a date, perhaps a time, and a title in one language or in both."""

    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        lines = (
            f"{datetime.fromisoformat(one['date']).astimezone(zone):%Y-%m-%d %H:%M}".removesuffix(
                " 00:00"
            )
            + f" {' | '.join(dict.fromkeys(one['title'].values()))}"
            for one in value
        )
        return {self.path: "\n".join(lines)}

    def read(self, sent: Texts) -> Any:
        return [self._one(line.strip()) for line in sent[self.path].splitlines() if line.strip()]

    def draw(self, texts: Texts) -> Content:
        return h("div.jb-wide", forms.paragraph(self.path, self.label, texts[self.path], self.hint))

    def _one(self, line: str) -> dict[str, Any]:
        if not (match := _MILESTONE.fullmatch(line)):
            raise Invalid(say("parts.bad-milestone", line=line[:80]))
        titles = (title.strip() for title in re.split("[|｜]", match[2], maxsplit=1))
        return {
            "date": match[1],
            "title": dict(zip(LANGUAGE_NAMES, filter(None, titles), strict=False)),
        }


class Levels(Setting):
    """The sizes of the prize levels, as counts or as shares."""

    def texts(self, value: Any, zone: ZoneInfo) -> dict[str, str]:
        by = "shares" if value["shares"] else "counts"
        sizes = [_plain(size, 2 * (by == "shares")) for size in value[by]] + [""] * len(_LEVELS)
        return {"levels": by} | {f"level-{level}": sizes[level - 1] for level in _LEVELS}

    def read(self, sent: Texts) -> Any:
        sizes = [forms.number(sent[f"level-{n}"], award_title(n)) or 0 for n in _LEVELS]
        while sizes and not sizes[-1]:
            sizes.pop()
        if sent["levels"] == "shares":
            return {"counts": [], "shares": [float(_plain(size, -2)) for size in sizes]}
        return {"counts": sizes, "shares": []}

    def refusal(self, field: str, problem: Message) -> tuple[Words, Message]:
        match field.split("."):
            case [_, "shares", place]:
                return award_title(int(place) + 1), _in_percent(problem)
            case [_, "counts", place]:
                return award_title(int(place) + 1), problem
        return say("setup.levels"), problem

    def draw(self, texts: Texts) -> Content:
        ways = [(way, say(f"setup.levels-{way}")) for way in ("counts", "shares")]
        shown = {"type": "number", "min": "0", "step": "any"}
        sizes = [
            controls.field(f"level-{n}", award_title(n), None, value=texts[f"level-{n}"], **shown)
            for n in _LEVELS
        ]
        way = forms.choice("levels", say("setup.levels"), ways, texts["levels"])
        return h("div.jb-halves.jb-wide", way, h("div.jb-thirds", sizes))


def texts_of(fields: Iterable[Setting], settings: Mapping[str, Any]) -> dict[str, str]:
    zone = ZoneInfo(settings.get("timezone", "UTC"))
    texts: dict[str, str] = {}
    for setting in fields:
        texts |= setting.texts(_value_at(settings, setting.path), zone)
    return texts


def _value_at(settings: Mapping[str, Any], path: str) -> Any:
    value: Any = settings
    for name in path.split("."):
        value = value.get(name)
    return value


def changes_in(
    fields: Iterable[Setting], settings: Mapping[str, Any], sent: Texts
) -> dict[str, Any]:
    """Only what the organiser changed in a form that showed `settings`."""
    changes: dict[str, Any] = {}
    for setting in fields:
        shown = texts_of([setting], settings)
        written = {name: sent.get(name, "").replace("\r\n", "\n").strip() for name in shown}
        if written == shown:
            continue
        *sections, name = setting.path.split(".")
        within = changes
        for section in sections:
            within = within.setdefault(section, {})
        value = setting.read(written)
        within[name] = within.get(name, {}) | value if isinstance(value, dict) else value
    return changes


def as_in_the_form(findings: Iterable[Finding], fields: Iterable[Setting]) -> list[Finding]:
    """Findings about these fields, in the form's words and not in those of contest.yaml."""
    innermost_first = sorted(fields, key=lambda setting: -len(setting.path))
    return [_as_in_the_form(found, innermost_first) for found in findings]


def _as_in_the_form(found: Finding, fields: Sequence[Setting]) -> Finding:
    if found.file != SETTINGS_FILE:
        return found
    values = dict(found.text.values)
    path = str(values.get("field"))
    setting = next((f for f in fields if f"{path}.".startswith(f"{f.path}.")), None)
    if setting is None:
        return found
    values["field"] = setting.label
    if problem := values.get("problem"):
        if start := words_for(problem.values.get("start", "")):
            problem = say(problem.key, start=start)
        values["field"], values["problem"] = setting.refusal(path, problem)
    return replace(found, file=None, text=say(found.text.key, **values))


def _in_percent(problem: Message) -> Message:
    if problem.key != "settings.out-of-range":
        return problem
    sign, bound = problem.values["bound"].split()
    value, bound = (_plain(float(share), 2) for share in (problem.values["value"], bound))
    return say(problem.key, value=f"{value}%", bound=f"{sign} {bound}%")


def _plain(number: float, shift: int) -> str:
    """With the point moved exactly: 0.07 × 100 is not 7 in floating point."""
    return f"{Decimal(str(number)).scaleb(shift).normalize():f}"
