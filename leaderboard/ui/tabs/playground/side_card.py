"""One way of asking: the model, what goes into the prompt, and the prompt itself."""

from evaluators.messages import say
from leaderboard.service.playground.drafts import Side, SideDraft
from leaderboard.ui import controls
from leaderboard.ui.formulas import with_formulas
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.tabs.playground.choices import Choices
from leaderboard.ui.widgets import badge, fold, muted, notice


def side_card(chosen: Choices, letter: str, side: Side, draft: SideDraft | None) -> Element:
    offer = chosen.offer
    models = controls.select(
        f"model-{letter}", ((m, m) for m in offer.models), side.model, say("playground.model")
    )
    marker = len(chosen.letters) > 1 and side_mark(letter)
    return h(
        "section.jb-card.jb-play-side",
        h(
            "div.jb-play-settings",
            controls.labelled(say("playground.model"), h("div.jb-play-model", marker, models)),
            _how_many("shots", letter, side.shots, offer.most_shots),
            _how_many("passages", letter, side.passages, offer.most_passages),
        ),
        _instruction(chosen, letter),
        draft and _prompt(chosen, letter, side, draft),
        data_key=letter,
    )


def side_mark(letter: str) -> Element:
    return h(f"b.jb-play-mark.jb-play-{letter}", letter.upper())


def _how_many(name: str, letter: str, count: int, most: int) -> Content:
    label = say(f"playground.{name}")
    counts = [(str(n), str(n) if n else say("playground.none")) for n in range(most + 1)]
    menu = controls.select(f"{name}-{letter}", counts, str(count), label)
    return bool(most) and controls.labelled(label, menu)


def _instruction(chosen: Choices, letter: str) -> Element:
    name, offer = chosen.field(f"instruction-{letter}"), chosen.offer
    box = _box(name, offer.instruction, rows=2, most=offer.limits.prompt_characters)
    return controls.labelled(say("playground.instruction"), box)


def _prompt(chosen: Choices, letter: str, side: Side, draft: SideDraft) -> Element:
    """The box is named for the draft, so a new draft replaces it and a redraw keeps an edit."""
    is_batch, most = chosen.trial.count > 1, chosen.offer.limits.prompt_characters
    name = f"{'preview' if is_batch else 'prompt'}-{letter}:{draft.digest}"
    is_edited = draft.text != draft.built
    undo = h("button.jb-link", say("playground.undo"), type="button", data_restore=name)
    too_long = say("playground.too-long", length=len(draft.text), most=most)
    cuts = vars(draft.cuts)
    return h(
        "div.jb-play-prompt",
        h(
            "header",
            h("label", say("playground.prompt"), for_=name),
            is_edited and [badge(say("playground.edited"), "gold"), undo],
            h("span.jb-play-size", _size(side, draft)),
        ),
        _box(name, draft.built, rows=7, readonly=is_batch),
        muted(say("playground.batch-prompt") if is_batch else say("playground.prompt-hint")),
        len(draft.text) > most and notice(too_long, tone="bad"),
        any(cuts.values()) and notice(say("playground.cut", **cuts), tone="warn"),
        _passages(draft),
        draft.formatted not in (None, draft.text)
        and fold(say("playground.formatted"), h("pre.jb-long", draft.formatted), key="formatted"),
        data_key="prompt",
    )


def _box(
    name: str, text: str, rows: int, most: int | None = None, readonly: bool = False
) -> Element:
    return h(
        "textarea.jb-input",
        # A browser drops the first line break in a text box.
        f"\n{text}",
        name=name,
        id=name,
        rows=rows,
        maxlength=most,
        readonly=readonly,
        spellcheck="false",
        data_key=name,
    )


def _size(side: Side, draft: SideDraft) -> Content:
    characters = say("playground.characters", count=len(draft.text))
    if draft.tokens is not None:
        return [characters, " · ", h("b", say("playground.tokens", count=draft.tokens))]
    if not draft.counts_tokens:
        return h("span", characters, title=say("playground.no-tokenizer"))
    return [
        characters,
        controls.button(say("playground.count"), "playground.count", model=side.model),
    ]


def _passages(draft: SideDraft) -> Content:
    found = [
        h("li", h("b", passage.title), h("p", with_formulas(passage.text)))
        for passage in draft.passages
    ]
    title = say("playground.found", count=len(found))
    return found and fold(title, h("ol.jb-play-passages", found), key="passages")
