"""Asking a back end a task's questions, and handing on each reply as it comes."""

from collections.abc import Generator, Sequence
from contextlib import closing
from dataclasses import dataclass, replace

from evaluators.errors import JinbangError
from evaluators.items import Item
from evaluators.messages import say
from evaluators.models.backend import (
    Backend,
    ChoiceRequest,
    Finish,
    PromptTooLong,
    Request,
    RequestRefused,
)
from evaluators.solving.fitting import Fitted, fit_to_model, shortened
from evaluators.solving.journal import JournalEntry
from evaluators.solving.plan import PlannedQuestion, TaskPlan, question_digest

# How much of a refused prompt is kept for the next try, where the model's context is not known.
_SHRINK = 0.7
_HARMLESS = "1 + 1 ="


@dataclass(frozen=True)
class _Asked:
    question: PlannedQuestion
    fitted: Fitted

    @property
    def request(self) -> Request:
        sampling = replace(self.question.sampling, max_tokens=self.fitted.max_tokens)
        return Request(self.fitted.formatted, sampling, formatted=True)


def answer_items(
    plan: TaskPlan, items: Sequence[Item], backend: Backend
) -> Generator[JournalEntry]:
    """One entry an item, in any order. A prompt refused as too long is cut and sent again."""
    try:
        asked = [_fitted(plan.question(item), backend) for item in items]
        # A template such as DeepSeek-R1's opens a reasoning block whatever it is told.
        if not plan.thinking and any(a.fitted.formatted.endswith("<think>\n") for a in asked):
            raise JinbangError(say("run.always-thinks"))
        while asked:
            refused: list[_Asked] = []
            if plan.choices != "text":
                asked = yield from _by_probability(plan, asked, backend)
            for one, text, finish in _by_text(asked, backend):
                if finish == "too_long":
                    refused.append(_shorter(one, backend))
                elif plan.choices == "probability":
                    raise JinbangError(say("run.no-probabilities", id=one.question.item.id))
                else:
                    yield _entry(plan, one, text, finish)
            asked = refused
    except PromptTooLong as failure:
        raise JinbangError(say("run.in-task", task=plan.task.name, problem=failure.text)) from None


def _by_probability(
    plan: TaskPlan, asked: Sequence[_Asked], backend: Backend
) -> Generator[JournalEntry, None, list[_Asked]]:
    """Returns the questions that are left."""
    requests = [
        ChoiceRequest(a.fitted.formatted, plan.task.kind.exclusive_choices(a.question.item), True)
        for a in asked
    ]
    left = []
    with closing(backend.option_probabilities(requests)) as results:
        for result in results:
            one, choices = asked[result.index], requests[result.index].choices
            if result.values is None:
                left.append(one)
                continue
            entry = _entry(plan, one, choices[result.values.index(max(result.values))], "stop")
            entry.probabilities = dict(zip(choices, result.values, strict=True))
            yield entry
    return left


def _by_text(asked: Sequence[_Asked], backend: Backend) -> Generator[tuple[_Asked, str, Finish]]:
    """One prompt that a server will never take, as a content filter's, does not end the run."""
    waiting = dict(enumerate(asked))
    while places := list(waiting):
        try:
            with closing(backend.generate([waiting[place].request for place in places])) as replies:
                for done in replies:
                    yield waiting.pop(places[done.index]), done.text, done.finish
        except RequestRefused:
            # Requests go out in order, so the earliest without a reply is one that failed.
            suspect = waiting.pop(min(waiting))
            yield suspect, *_alone(suspect.request, backend)


def _alone(request: Request, backend: Backend) -> tuple[str, Finish]:
    try:
        [done] = backend.generate([request])
    except RequestRefused:
        # If a harmless prompt is refused too, the settings are at fault, and this raises.
        [_] = backend.generate([Request(_HARMLESS, request.sampling)])
        return "", "filtered"
    return done.text, done.finish


def _fitted(question: PlannedQuestion, backend: Backend) -> _Asked:
    return _Asked(question, fit_to_model(question.prompt, backend, question.sampling.max_tokens))


def _shorter(refused: _Asked, backend: Backend) -> _Asked:
    sent, question = refused.fitted.prompt, refused.question
    fixed = len(sent.instruction + sent.ending)
    most = fixed + _SHRINK * (len(sent.text) - fixed)
    prompt = shortened(question.prompt, lambda text: len(text) <= most)
    formatted = backend.format_prompt(prompt.text)
    return _Asked(question, replace(refused.fitted, prompt=prompt, formatted=formatted))


def _entry(plan: TaskPlan, asked: _Asked, reply: str, finish: Finish) -> JournalEntry:
    item = asked.question.item
    return JournalEntry(
        task=plan.task.name,
        id=item.id,
        question=question_digest(plan.task, item),
        prompt=asked.fitted.formatted,
        reply=reply,
        finish=finish,
        cuts=asked.fitted.prompt.cuts,
    )
