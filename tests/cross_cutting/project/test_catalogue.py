"""The catalogue of texts against the source."""

import ast
import re
from functools import cache
from pathlib import Path
from string import Formatter

import pytest
import yaml

from evaluators.contest.spec import ContestSpec
from evaluators.messages import Message, language_of, say, topic_texts
from leaderboard.ui.app import build_pages

ROOT = Path(__file__).resolve().parents[3]
TOPICS = {path.stem: path for path in sorted(ROOT.glob("*/messages/*.yaml"))}
KEYS = {f"{topic}.{name}" for topic in TOPICS for name in topic_texts(topic)}
KEY_SHAPED = re.compile(rf"({'|'.join(map(re.escape, TOPICS))})\.[a-z0-9-]+")
FILE_NAME = re.compile(r".*\.(json|jsonl|yaml|csv|xlsx|zip|md|txt|css|js|html|py|lock|log|sqlite)")


def placeholders(text):
    return {name for _, name, _, _ in Formatter().parse(text) if name is not None}


@cache
def source_nodes():
    packages = ("evaluators", "leaderboard", "examples", "benchmarks")
    files = [*ROOT.glob("*.py"), *(p for name in packages for p in (ROOT / name).rglob("*.py"))]
    return [
        (path.relative_to(ROOT).as_posix(), node)
        for path in files
        for node in ast.walk(ast.parse(path.read_bytes()))
        if isinstance(node, ast.Constant | ast.JoinedStr | ast.Call)
    ]


def literal(node):
    return node.value if isinstance(node, ast.Constant) and isinstance(node.value, str) else ""


@pytest.mark.parametrize("topic", TOPICS)
def test_every_text_has_both_languages_with_the_same_placeholders(topic):
    for name, texts in topic_texts(topic).items():
        assert sorted(texts) == ["en", "zh"], name
        assert all(texts.values()), name
        assert placeholders(texts["en"]) == placeholders(texts["zh"]), name


@pytest.mark.parametrize("topic", TOPICS)
def test_no_key_is_written_twice(topic):
    source = TOPICS[topic].read_text(encoding="utf-8")
    names = [key.value for key, _ in yaml.compose(source, yaml.BaseLoader).value]
    assert {name for name in names if names.count(name) > 1} == set()


def test_every_key_in_the_source_exists():
    # A handler's name is shaped like a key.
    handlers = build_pages().handlers
    unknown = {
        f"{file}: {text}"
        for file, node in source_nodes()
        if KEY_SHAPED.fullmatch(text := literal(node))
        and text not in KEYS
        and not FILE_NAME.fullmatch(text)
        and not is_something_else(text)
        and text not in handlers
    }
    assert unknown == set()


def test_evaluators_needs_none_of_the_servers_texts():
    servers = {key for key in KEYS if TOPICS[key.split(".")[0]].parents[1].name == "leaderboard"}
    used = {literal(node) for file, node in source_nodes() if file.startswith("evaluators/")}
    assert used & servers == set()


def is_something_else(text):
    """The start of a key that an f-string completes, or a field of contest.yaml."""
    starts_a_key = text.endswith("-") and any(key.startswith(text) for key in KEYS)
    return starts_a_key or (text.split(".")[0] in ContestSpec.model_fields and "-" not in text)


def test_no_key_is_unused():
    written = {literal(node) for _, node in source_nodes()}
    composed = [
        re.compile("".join(re.escape(literal(part)) or ".*" for part in node.values))
        for _, node in source_nodes()
        if isinstance(node, ast.JoinedStr)
        and node.values
        and literal(node.values[0]).split(".")[0] in TOPICS
    ]
    # The last part of a composed key may be empty, and then its hyphen is dropped.
    used = {key for key in KEYS for p in composed if p.fullmatch(key) or p.fullmatch(f"{key}-")}
    scripts = "".join(path.read_text("utf-8") for path in ROOT.glob("leaderboard/ui/static/*.js"))
    used |= {f"connection.{name}" for name in re.findall(r'"([a-z-]+)"', scripts)}
    unused = KEYS - written - used
    assert unused == set()


def called(call):
    return getattr(call.func, "id", None) or getattr(call.func, "attr", None)


def test_every_call_gives_the_values_that_its_text_needs():
    lacking = set()
    for file, node in source_nodes():
        if isinstance(node, ast.Call) and called(node) in ("say", "finding", "because"):
            given = {keyword.arg for keyword in node.keywords}
            for key in KEYS.intersection(map(literal, node.args)) if None not in given else ():
                topic, name = key.split(".", 1)
                if missing := placeholders(topic_texts(topic)[name]["en"]) - given:
                    lacking.add(f"{file}: {key} {missing}")
    assert lacking == set()


def test_a_stored_message_renders_in_either_language():
    text = say("settings.not-allowed", value="{x}", allowed=[say("settings.a-number"), 2])
    stored = Message.load(text.dump())
    assert stored.render("en") == "“{x}” is not allowed. Allowed: a number, 2."
    assert stored.render("zh") == "不能取“{x}”。可选：数字、2。"


@pytest.mark.parametrize(
    ("locale", "language"),
    [("zh_CN.GBK", "zh"), ("Chinese (Simplified)_China", "zh"), ("fr_FR", "en"), (None, "en")],
)
def test_a_locale_picks_the_language(locale, language):
    assert language_of(locale) == language
