"""From a visitor's choices to the exact prompts, which needs no model."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Event

from pydantic import Field

from evaluators.errors import JinbangError, ModelUnavailable
from evaluators.items import Item
from evaluators.messages import Message, joined, say
from evaluators.solving.flat_zip import flat_zip
from evaluators.solving.methods import step_keys
from evaluators.solving.plan import REASONING_TOKENS
from evaluators.solving.prompts import Cuts, reply_tokens
from leaderboard.service.access import Viewer
from leaderboard.service.contests.contests import contest_ids
from leaderboard.service.errors import Invalid, NotFound
from leaderboard.service.explorer.item_views import ItemView, item_view
from leaderboard.service.playground.commands import RunCommand, run_command
from leaderboard.service.playground.edits import Change
from leaderboard.service.playground.embedder import NotReady
from leaderboard.service.playground.notes import EVERY_CONTEST, notes_folder_name
from leaderboard.service.playground.questions import OwnQuestion, QuestionPool, pool_of
from leaderboard.service.playground.reply_scorer import why_unscored
from leaderboard.service.playground.settings import PlaygroundLimits
from leaderboard.service.playground.sides import (
    MOST_PASSAGES,
    MOST_SHOTS,
    SamplingChoice,
    Side,
    plan_for,
    require_short,
    wordings,
)
from leaderboard.service.playground.state import Playground
from leaderboard.service.site import Site
from leaderboard.service.views import Said, StoredFile, View

_LISTED = 200
_BRIEF_CHARACTERS = 48
# How long the form waits for the embedder.
_DRAFT_SECONDS = 1.5


class Trial(View):
    task: str
    # An item's id, or the visitor's own question.
    question: str | OwnQuestion
    # So many items, from that one on.
    count: int = Field(default=1, ge=1)
    sides: list[Side] = Field(min_length=1, max_length=2)


class Offer(View):
    models: list[str]
    # For each side, until the visitor chooses.
    usual_models: tuple[str, str]
    # For the organiser: what is wrong with the playground's settings.
    warning: Said | None
    limits: PlaygroundLimits
    task: str
    instruction: str
    reply_tokens: int
    reasoning_tokens: int
    # The start of each question by id: all of them, or those around the one that was named.
    questions: dict[str, str]
    are_samples: bool
    closed: Said | None
    most_shots: int
    most_passages: int
    has_embedder: bool
    # With one side, and with two.
    most_questions: tuple[int, int]
    # What a typed question consists of.
    inputs: list[str]
    labels: list[str] | None
    # Why a reply to it gets no score, whatever reference is given.
    typed_unscored: Said | None


class PassageView(View):
    title: str
    text: str


class SideDraft(View):
    # The prompt as it is built, and as it will be sent.
    built: str
    text: str
    # What an `Edit` of it names, and what has changed under the side's edit.
    basis: str
    changed: Change | None
    examples: list[str]
    passages: list[PassageView]
    cuts: Cuts
    counts_tokens: bool
    # In the model's own format. Both are None until its tokenizer is loaded.
    formatted: str | None
    tokens: int | None
    # How many replies the side's method takes, for all of the trial's items.
    replies: int
    # Whether its answer could be taken from probabilities.
    may_weigh: bool
    command: RunCommand


class SideProblem(View):
    """Why a side has no prompt."""

    problem: Said
    # Whether it will have one shortly.
    is_pending: bool


class Drafts(View):
    items: list[ItemView]
    # Each side's prompt for the first of them.
    sides: list[SideDraft | SideProblem]


def offer(
    site: Site, viewer: Viewer, contest_id: str, task: str | None = None, near: str = ""
) -> Offer:
    pool, playground = pool_of(site, viewer, contest_id, task), site.playground
    items = pool.task.items
    first = max(0, min(pool.task.positions.get(near, 0) - _LISTED // 2, len(items) - _LISTED))
    notes, usual = playground.notes_for(pool.contest_id), playground.listed[:2]
    return Offer(
        models=list(playground.models),
        usual_models=(usual[0].title, usual[-1].title),
        warning=notes_warning(site) if viewer.is_owner else None,
        limits=playground.limits,
        task=pool.task.name,
        instruction=pool.instruction,
        reply_tokens=min(reply_tokens(pool.task), playground.limits.reply_tokens),
        reasoning_tokens=min(
            max(REASONING_TOKENS, reply_tokens(pool.task)), playground.limits.reply_tokens
        ),
        questions=_briefs(items[first : first + _LISTED]),
        are_samples=pool.are_samples,
        closed=pool.closed,
        most_shots=min(MOST_SHOTS, len(pool.examples)),
        most_passages=min(MOST_PASSAGES, len(notes.passages)) if notes else 0,
        has_embedder=playground.embedder is not None,
        most_questions=(playground.most_questions(1), playground.most_questions(2)),
        inputs=list(pool.inputs),
        labels=None if pool.labels is None else list(pool.labels),
        typed_unscored=why_unscored(pool.task, is_typed=True),
    )


def notes_warning(site: Site) -> Message | None:
    """Not an error, since a contest may yet be made from the pages."""
    known = contest_ids(site)
    unknown = [key for key in site.playground.settings.notes if key not in (*known, EVERY_CONTEST)]
    return say("playground.notes-unused", ids=unknown, known=known) if unknown else None


def draft(
    site: Site,
    viewer: Viewer,
    contest_id: str,
    trial: Trial,
    sampling: SamplingChoice | None = None,
) -> Drafts:
    pool, playground = pool_of(site, viewer, contest_id, trial.task), site.playground
    items = asked_items(playground, pool, trial)

    def drafted(side: Side) -> SideDraft | SideProblem:
        try:
            return _draft(playground, pool, items, side, sampling or SamplingChoice())
        except JinbangError as wrong:
            return SideProblem(problem=wrong.text, is_pending=isinstance(wrong, NotReady))

    return Drafts(
        items=[item_view(pool.spec, pool.task, item, ()) for item in items],
        sides=[*map(drafted, trial.sides)],
    )


def notes_archive(site: Site, viewer: Viewer, contest_id: str) -> StoredFile:
    """For the command's `--notes`. Retrieval lets any visitor read them all."""
    pool = pool_of(site, viewer, contest_id, None)
    if (notes := site.playground.notes_for(pool.contest_id)) is None:
        raise NotFound(say("playground.no-notes"))
    folder = notes_folder_name(pool.contest_id)
    content = flat_zip({f"{folder}/{name}": data for name, data in notes.files.items()})
    return StoredFile(name=f"{folder}.zip", content=content, media_type="application/zip")


def load_tokenizer(site: Site, viewer: Viewer, contest_id: str, title: str) -> None:
    """After which drafts have token counts. It takes the place of one reply."""
    pool_of(site, viewer, contest_id, None)
    model, admission = site.playground.model(title), site.playground.limiter
    ticket = admission.admit(viewer.address, 1, site.clock())
    try:
        model.measure("")
    except JinbangError as failure:
        problem = model.public_error(failure, viewer.is_owner)
        if model.is_missing(failure) and (other := site.playground.next_after(model, Event())):
            problem = joined(problem, say("playground.choose-instead", model=other.title))
        raise ModelUnavailable(problem) from None
    finally:
        admission.release(ticket)


def asked_items(playground: Playground, pool: QuestionPool, trial: Trial) -> list[Item]:
    question = trial.question
    if isinstance(question, OwnQuestion):
        require_short(
            playground, "".join([question.text, *question.inputs.values(), question.options])
        )
        require_short(playground, question.reference)
        return [pool.own_item(question)]
    if trial.count > (most := playground.most_questions(len(trial.sides))):
        raise Invalid(say("playground.batch-too-large", most=most))
    return pool.starting_at(question, trial.count)


def _draft(
    playground: Playground,
    pool: QuestionPool,
    items: list[Item],
    side: Side,
    sampling: SamplingChoice,
) -> SideDraft:
    model, plan = playground.model(side.model), plan_for(playground, pool, side, sampling)
    edit = side.edit if len(items) == 1 else None
    [words] = wordings(playground, plan, items[:1], edit, _DRAFT_SECONDS)
    prompt, fits = words.built, len(words.text) <= playground.limits.prompt_characters
    unless_told = replace(plan, settings=plan.settings.model_copy(update={"choices": "auto"}))
    sent = model.glance(words.text) if fits else None
    return SideDraft(
        built=prompt.text,
        text=words.text,
        basis=words.basis,
        changed=words.changed,
        examples=[example.id for example in prompt.examples],
        passages=[PassageView(title=" › ".join(p.headings), text=p.text) for p in prompt.passages],
        cuts=prompt.cuts,
        counts_tokens=model.counts_tokens,
        formatted=sent.text if sent else None,
        tokens=sent.tokens if sent else None,
        replies=sum(len(step_keys(plan, item)) for item in items),
        may_weigh=unless_told.choices != "text",
        command=run_command(pool, model, plan, words),
    )


def _briefs(items: Sequence[Item]) -> dict[str, str]:
    """From the input that best tells them apart, since the first may be one instruction for all."""
    names = dict.fromkeys(name for item in items for name in item.inputs)
    texts = [name for name in names if all(isinstance(i.inputs.get(name), str) for i in items)]
    menus = [{item.id: _brief(item.inputs[name]) for item in items} for name in texts]
    plain = {item.id: _brief(item.text) for item in items}
    return max([*menus, plain], key=lambda menu: len(set(menu.values())))


def _brief(text: str) -> str:
    line = " ".join(text[: 4 * _BRIEF_CHARACTERS].replace("$", "").split())
    return line if len(line) <= _BRIEF_CHARACTERS else f"{line[:_BRIEF_CHARACTERS]}…"
