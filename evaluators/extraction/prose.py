"""The choices that a model's text states, from the firmest kind of statement that it holds."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from evaluators.extraction import cues
from evaluators.extraction.attribution import DISPUTES
from evaluators.extraction.lists import with_lists
from evaluators.extraction.markup import NEW_TURN
from evaluators.extraction.mentions import Mention
from evaluators.extraction.statements import Stance, Statement, statements
from evaluators.extraction.wrong_option import says_it_seeks_wrong, wrong_ones

UNREAD: frozenset[str] = frozenset()

_FIRM = (Stance.DECLARED, Stance.OPENING)
_AGAINST = (Stance.FAULTED, Stance.NEGATED)
_FOR = (Stance.CLOSING, Stance.APPROVED, Stance.NAMED)


def stated_choices(
    text: str, mentions: Sequence[Mention], choice_count: int, multiple: bool, question: str = ""
) -> frozenset[str]:
    """Read `markup.plain` text. The result is empty where the text is unread."""
    if not mentions:
        return UNREAD
    said = with_lists(text, statements(text, mentions))
    chosen = _Reading(text, said, choice_count, multiple, question).first_turn().in_own_voice()
    return chosen if multiple or len(chosen) == 1 else UNREAD


@dataclass(frozen=True, slots=True)
class _Reading:
    """Each rule gives None where it does not apply, and UNREAD where it forbids any reading."""

    text: str
    said: list[Statement]
    choice_count: int
    multiple: bool
    question: str

    def first_turn(self) -> "_Reading":
        """Ignore what follows an answer once the model has gone on to another question."""
        firm = next((s for s in self.said if s.stance in _FIRM), None)
        end = self.text.find(NEW_TURN, firm.end) if firm else -1
        if end < 0:
            return self
        return replace(self, text=self.text[:end], said=[s for s in self.said if s.start < end])

    def in_own_voice(self) -> frozenset[str]:
        """Someone else's answer counts only where the writer has none, and does not dispute it."""
        own = replace(self, said=[s for s in self.said if not s.reported])
        if len(own.said) == len(self.said) or any(s.stance in _FIRM + _FOR for s in own.said):
            return own.chosen()
        start = next(s.end for s in self.said if s.reported)
        return own.chosen() if DISPUTES.search(self.text, start) else self.chosen()

    def chosen(self) -> frozenset[str]:
        firm = [s for s in self.said if s.stance in _FIRM]
        answer = next((s for s in reversed(firm) if not self._lists_all(s)), None)
        refusal = cues.NO_ANSWER.search(self.text, answer.end if answer else 0)
        if refusal and not any(refusal.start() < s.start < refusal.end() for s in self.said):
            return UNREAD
        # A letter on the last line yields only to a letter that was given as the answer.
        closing = self._closing()
        if closing and not (answer and answer.letter and not _only_opens_list(answer)):
            return closing
        if answer:
            return self._unless_withdrawn(answer)
        if firm and not any(s.stance in _FOR + _AGAINST for s in self.said):
            return firm[-1].choices
        return replace(self, said=[s for s in self.said if not self._lists_all(s)])._inferred()

    def _closing(self) -> frozenset[str] | None:
        last = self.said[-1] if self.said else None
        if last is None or last.stance is not Stance.CLOSING or last.hedged:
            return None
        return last.choices

    def _lists_all(self, statement: Statement) -> bool:
        """A list of every option may only repeat the question."""
        return statement.item and len(statement.choices) == self.choice_count

    def _unless_withdrawn(self, answer: Statement) -> frozenset[str]:
        correction = cues.CORRECTS.search(self.text, answer.end)
        if correction and (corrected := self._favoured_after(correction.end())):
            return corrected
        if correction and self._opens_against(answer, correction.end()):
            return UNREAD
        if answer.hedged or self._has_alternative(answer):
            return UNREAD
        if _only_opens_list(answer):
            # An opening item may only be the first option that the text discusses.
            favoured = self._favoured_after(answer.end)
            if not favoured <= answer.choices and (self.multiple or len(favoured) == 1):
                return UNREAD
        return answer.choices

    def _opens_against(self, answer: Statement, position: int) -> bool:
        """Whether the first thing said after a correction takes back some of the answer."""
        following = self._from(position).said[:1]
        return any(s.stance in _AGAINST and s.choices & answer.choices for s in following)

    def _favoured_after(self, position: int) -> frozenset[str]:
        rest = self._from(position)
        return rest._inferred() if any(s.stance in _FOR for s in rest.said) else UNREAD

    def _has_alternative(self, answer: Statement) -> bool:
        index = self.said.index(answer)
        earlier = self.said[index - 1 : index] if answer.alternative else []
        later = [s for s in self.said[index + 1 : index + 2] if s.alternative]
        return any(
            s.choices != answer.choices
            and s.stance not in _AGAINST
            and abs(s.start - answer.start) < cues.REACH
            for s in earlier + later
        )

    def _from(self, position: int) -> "_Reading":
        return replace(self, said=[s for s in self.said if s.start >= position])

    def _inferred(self) -> frozenset[str]:
        rules = self._closing, self._summary, self._conclusion, self._faulted, self._approved
        for rule in (*rules, self._named):
            if (chosen := rule()) is not None:
                return chosen
        return UNREAD

    def _summary(self) -> frozenset[str] | None:
        """What follows the last 综上: its approved options, or the one that it singles out."""
        summary = self._from(_last(cues.SUMMARY, self.text))
        if approved := summary._approved():
            return approved
        if len(summary.said) != 1 or (only := summary.said[0]).hedged or not only.letter:
            return None
        rest = cues.SENTENCE_END.split(self.text[only.end :], 1)[0]
        if only.stance is Stance.MENTIONED and not cues.NEGATION.search(rest):
            return None if "错" in rest else only.choices
        if only.stance in (Stance.FAULTED, Stance.MENTIONED) and self._seeks_the_wrong_one():
            return only.choices
        if only.stance is Stance.FAULTED and not self.multiple:
            return self._faulted() or UNREAD
        return None

    def _seeks_the_wrong_one(self) -> bool:
        all_others = len(self._approved() or ()) == self.choice_count - 1 > 1
        return not self.multiple and (all_others or says_it_seeks_wrong(self.text))

    def _faulted(self) -> frozenset[str] | None:
        found = wrong_ones(self.text, self.said, self.question, self.choice_count, self.multiple)
        return found or None

    def _conclusion(self) -> frozenset[str] | None:
        """The one choice that is named after the last 因此."""
        said = [
            s for s in self._from(_last(cues.CONCLUDES, self.text)).said if s.stance not in _AGAINST
        ]
        if said and said[0].stance is Stance.NAMED and len({s.choices for s in said}) == 1:
            return UNREAD if said[0].hedged else said[0].choices
        return None

    def _approved(self) -> frozenset[str] | None:
        judged = [s for s in self.said if s.stance is Stance.APPROVED or s.stance in _AGAINST]
        if any(s.hedged and s.stance is Stance.APPROVED for s in judged):
            return UNREAD
        last_word = {choice: s.stance for s in judged for choice in s.choices}
        approved = frozenset(c for c, stance in last_word.items() if stance is Stance.APPROVED)
        return approved or None

    def _named(self) -> frozenset[str] | None:
        """The only choice that is named, or else mentioned, and that nothing speaks against."""
        against = {choice for s in self.said if s.stance in _AGAINST for choice in s.choices}
        live = [
            s
            for s in self.said
            if s.stance in (Stance.NAMED, Stance.MENTIONED) and not s.choices & against
        ]
        named = [s for s in live if s.stance is Stance.NAMED]
        if named:
            start = _last(cues.SENTENCE_END, self.text[: named[0].start], default=0)
            end = cues.SENTENCE_END.search(self.text, named[0].end)
            stop = end.start() if end else len(self.text)
            live = named + [s for s in live if start <= s.start < stop]
        else:
            live = [s for s in live if s.item or not s.letter]
        if len({s.choices for s in live}) != 1 or live[0].hedged:
            return None
        return live[0].choices


def _only_opens_list(statement: Statement) -> bool:
    return statement.stance is Stance.OPENING and statement.item


def _last(cue: re.Pattern[str], text: str, default: int | None = None) -> int:
    """Where the last match ends; by default the end of the text, where there is none."""
    return max(
        (match.end() for match in cue.finditer(text)),
        default=len(text) if default is None else default,
    )
