"""From a prompt to the item that it asks.

A prompt may hold solved examples, which may be items too, so the last question counts.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from rapidfuzz.distance import Postfix, Prefix

from evaluators.contest.contest import Task
from evaluators.extraction.width import nfkc
from evaluators.items import Item
from evaluators.solving.outputs.output import texts_in

_NOT_WORDS = re.compile(r"[\W_]+")
# A shorter text may occur by chance.
_SURE = 8
# What must be left of a text's opening or end where a tool has cut the prompt.
_REMNANT = 16
# Room for the letter, and a word or two, between one option and the next.
_BETWEEN_OPTIONS = 10


def words_of(text: str) -> str:
    """Templates and tokenizers change spaces, punctuation and case."""
    return _NOT_WORDS.sub("", nfkc(text)).casefold()


@dataclass(frozen=True, eq=False)
class Question:
    task: Task
    item: Item
    # Its inputs, as written and as words.
    texts: tuple[str, ...]
    parts: tuple[str, ...]
    options: tuple[str, ...]

    @classmethod
    def of(cls, task: Task, item: Item) -> "Question":
        texts = [text.strip() for text in texts_in(dict(item.inputs)) or [item.text]]
        if item.query:
            # An input that the contest's own prompt leaves out is not expected in anyone's.
            texts = [text for text in texts if text in item.query] or [*texts, item.query]
        parts = dict.fromkeys(filter(None, map(words_of, texts)))
        options = filter(None, map(words_of, item.options.values()))
        return cls(task, item, tuple(texts), tuple(parts), tuple(options))


@dataclass(frozen=True)
class Template:
    """The lengths of the words with which all of a file's prompts begin, and end."""

    opening: int = 0
    closing: int = 0

    @classmethod
    def of(cls, prompts: Iterable[str]) -> "Template":
        distinct = list(set(filter(None, map(words_of, prompts))))
        pairs = [(distinct[0], other) for other in distinct[1:]]
        opening = min((Prefix.similarity(*pair) for pair in pairs), default=0)
        return cls(opening, min((Postfix.similarity(*pair) for pair in pairs), default=0))


@dataclass(frozen=True)
class Sighting:
    # Every question that the prompt holds, and those that fit its last one equally well.
    held: Sequence[Question] = ()
    last: Sequence[Question] = ()
    # Only the opening or the end of the question is there.
    partial: bool = False


class QuestionFinder:
    def __init__(self, tasks: Iterable[Task]) -> None:
        questions = [Question.of(task, item) for task in tasks for item in task.items]
        shares = Counter(part for question in questions for part in question.parts)
        self._telling = {question: _telling(question.parts, shares) for question in questions}
        self._whole = _Index((p, q) for q, parts in self._telling.items() for p in parts)
        remnants = {
            (remnant, question): None
            for question, parts in self._telling.items()
            for part in parts
            for remnant in (part[:_REMNANT], part[-_REMNANT:])
        }
        # An opening that many questions share tells nothing.
        counts = Counter(remnant for remnant, _ in remnants)
        self._remnants = _Index(pair for pair in remnants if counts[pair[0]] == 1)

    def find(self, prompt: str, template: Template) -> Sighting:
        words = words_of(prompt)
        for index in (self._whole, self._remnants):
            ends = {
                question: found
                for question, parts in index.found_in(words).items()
                if (found := _ends(question, parts, words, template))
            }
            if ends:
                latest = max(ends.values())
                last = [question for question, found in ends.items() if found == latest]
                return Sighting(list(ends), _closest(last, prompt, words), index is self._remnants)
        return Sighting()


class _Index:
    """Finds which of many texts a prompt holds, by a few characters from the middle of each."""

    def __init__(self, texts: Iterable[tuple[str, Question]]) -> None:
        self._by_anchor: dict[str, list[tuple[str, Question]]] = defaultdict(list)
        for text, question in texts:
            start = max(0, len(text) - _SURE) // 2
            self._by_anchor[text[start : start + _SURE]].append((text, question))
        self._sizes = set(map(len, self._by_anchor))

    def found_in(self, words: str) -> dict[Question, list[str]]:
        pieces = {words[at : at + size] for size in self._sizes for at in range(len(words))}
        found = defaultdict(list)
        for anchor in sorted(self._by_anchor.keys() & pieces):
            for text, question in self._by_anchor[anchor]:
                if text in words:
                    found[question].append(text)
        return found


def _telling(parts: Sequence[str], shares: Counter[str]) -> list[str]:
    """The inputs that the fewest other items have: the question, say, and not its passage."""
    fewest = min((shares[part] for part in parts), default=0)
    rare = [part for part in parts if shares[part] == fewest]
    return [part for part in rare if len(part) >= _SURE] or sorted(rare, key=len)[-1:]


def _ends(question: Question, telling: list[str], words: str, template: Template) -> list[int]:
    """Where its inputs and options end, last first. Empty if they are part of the template."""
    closing = len(words) - template.closing
    starts = {
        part: at
        for part in (*telling, *question.parts)
        if (at := words.rfind(part, 0, closing + len(part) - 1)) >= 0
    }
    ends = {part: at + len(part) for part, at in starts.items()}
    options = list(_options_end(question.options, words, min(ends.get(p, 0) for p in telling)))
    if max([*ends.values(), *options], default=-1) < template.opening:
        return []
    sure = [end for part, end in ends.items() if len(part) >= _SURE or part in telling]
    # A short input may occur later by chance, so it only breaks ties.
    return [max(sure + options), *sorted([*ends.values(), *options], reverse=True)] if sure else []


def _options_end(options: Sequence[str], words: str, start: int) -> Iterator[int]:
    while options and (start := words.find(options[0], start)) >= 0:
        end = start = start + len(options[0])
        for option in options[1:]:
            if (at := words.find(option, end, end + _BETWEEN_OPTIONS + len(option))) < 0:
                break
            end = at + len(option)
        else:
            yield end
            return


def _closest(questions: list[Question], prompt: str, words: str) -> list[Question]:
    """Of those that end alike: most words, then most punctuation, then the task's own wording."""

    if len(questions) == 1:
        return questions

    def fit(question: Question) -> tuple[int, int, bool]:
        return (
            sum(len(part) for part in question.parts if part in words),
            sum(len(text) for text in question.texts if text in prompt),
            _has_wording(question, words),
        )

    fits = {question: fit(question) for question in questions}
    best = max(fits.values())
    return sorted((q for q in questions if fits[q] == best), key=lambda q: q.item.row)


def _has_wording(question: Question, words: str) -> bool:
    wording = words_of(question.item.query or question.task.spec.instruction)
    return bool(wording) and wording in words
