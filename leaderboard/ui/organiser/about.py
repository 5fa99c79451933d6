"""Writing the contest's page. static/about.js keeps the draft, and the version it began from."""

from difflib import unified_diff
from urllib.parse import quote

from evaluators.formats.limits import MEGABYTE
from evaluators.messages import Language, say
from leaderboard.service.access import require_organiser
from leaderboard.service.errors import Invalid
from leaderboard.service.pages import editing
from leaderboard.service.pages.images import (
    MEDIA_TYPES,
    MOST_IMAGE_BYTES,
    require_few,
    require_small,
)
from leaderboard.service.pages.markdown import IMAGES_FOLDER, check_markdown, tidy_page
from leaderboard.service.pages.reading import PageImage, PageSource, page_source
from leaderboard.ui import controls, forms
from leaderboard.ui.formats import when
from leaderboard.ui.markdown import check_formulas, markdown
from leaderboard.ui.markup import Content, Element, h
from leaderboard.ui.organiser import steps
from leaderboard.ui.organiser.setting_fields import LANGUAGE_NAMES
from leaderboard.ui.shell.tab import Tab
from leaderboard.ui.shell.visit import Visit
from leaderboard.ui.widgets import card, findings, fold, heading, muted, notice

_FORM = "jb-page-form"
_UNNAMED = ("organiser", "folder")


def build(tab: Tab) -> None:
    @tab.action()
    def save_page(visit: Visit) -> None:
        require_organiser(*visit.asking)
        base = _version(visit.args.get(_field(visit, "base")) or visit.args.get("version", ""))
        replacing = _version(seen) if (seen := visit.args.get("replacing")) else None
        reason = visit.args.get("reason", "")
        try:
            saved = editing.set_page(
                *visit.asking, _drafts(visit), reason, base=base, replacing=replacing
            )
        except editing.EditedMeanwhile as clash:
            visit.dialog(_conflict(visit, base, clash.version))
        else:
            visit.dialog(None)
            if _warnings(saved, _texts(saved)):
                visit.toast(say("contest-page.saved-with-warnings"), "warn")
            else:
                visit.toast(say("contest-page.saved"))
        visit.refresh()

    @tab.action("view")
    def preview_page(visit: Visit) -> None:
        source = page_source(*visit.asking)
        language: Language = "zh" if visit.args.get("language") == "zh" else "en"
        drafts = {one: tidy_page(text) for one, text in _drafts(visit).items()}
        written = {one: text for one in (language, *drafts) if (text := drafts.get(one))}
        shown = dict(list(written.items())[:1])
        visit.dialog(
            [
                heading(say("contest-page.preview"), say("contest-page.preview-hint")),
                _warnings(source, shown),
                [markdown(text, source.images, place="preview") for text in shown.values()]
                or muted(say("contest-page.nothing-written")),
            ]
        )

    @steps.step(tab)
    def add_images(visit: Visit, reason: str) -> None:
        sent = visit.files.get("images", ())
        require_few(len(sent))
        for file in sent:
            require_small(file.name[:120], file.size)
        editing.add_images(*visit.asking, forms.files_sent(visit, "images"), reason)

    @steps.step(tab)
    def remove_image(visit: Visit, reason: str) -> None:
        editing.remove_image(*visit.asking, visit.args.get("id", ""), reason)


def draw(visit: Visit) -> Content:
    source = page_source(*visit.asking)
    at_risk = notice(say("contest-page.draft-at-risk"), tone="warn")
    editor = card(
        say("desk.section-about"),
        # Enter in the reason's field presses the first button, which must not be a preview.
        h("button", type="submit", hidden=True),
        h("input", type="hidden", name=_field(visit, "base")),
        h("div.jb-stack", _last_saved(visit, source), _warnings(source, _texts(source))),
        h("div.jb-halves", [_text_box(visit, *one) for one in _texts(source).items()]),
        h("div", at_risk, hidden=True, data_if_unsaved=True),
        fold(say("contest-page.syntax"), h("pre", say("contest-page.example")), key="syntax"),
        hint=say("contest-page.editor-hint"),
    )
    form = steps.long_form(
        "organiser.save_page",
        say("contest-page.save"),
        editor,
        {"version": str(source.version)},
        id=_FORM,
        data_draft=_field(visit, "draft"),
        data_typed=True,
        data_keep=True,
    )
    return [form, _images(source)]


def _field(visit: Visit, name: str) -> str:
    """A draft is kept under its field's name."""
    return f"page/{visit.contest.home}/{name}"


def _drafts(visit: Visit) -> dict[Language, str]:
    fields = {language: _field(visit, language) for language in LANGUAGE_NAMES}
    return {one: visit.args[field] for one, field in fields.items() if field in visit.args}


def _texts(source: PageSource) -> dict[Language, str]:
    return {"en": source.en, "zh": source.zh}


def _version(written: str) -> int:
    if not (written.isdecimal() and len(written) < 10):
        raise Invalid(say("connection.outdated"))
    return int(written)


def _warnings(source: PageSource, texts: dict[Language, str]) -> list[Element]:
    names = [image.name for image in source.images]
    return findings(
        [
            found
            for language, text in texts.items()
            for label in [LANGUAGE_NAMES[language]]
            for found in (*check_markdown(text, names, label), *check_formulas(text, label))
        ]
    )


def _last_saved(visit: Visit, source: PageSource, *, link: bool = True) -> Content:
    if source.edited_at is None:
        return None
    name, time = source.edited_by, when(source.edited_at, visit.contest.timezone)
    editor = say(f"deeds.actor-{name}") if name in _UNNAMED else name
    view: Content = link and [" ", controls.link(say("contest-page.view-page"), "about")]
    said = say("contest-page.saved-by", version=source.version, time=time, editor=editor)
    return muted(said, view)


def _text_box(visit: Visit, language: Language, text: str) -> Element:
    box = forms.paragraph(
        _field(visit, language), LANGUAGE_NAMES[language], text, rows=18, lang=language
    )
    preview = h(
        "button.jb-button",
        say("contest-page.preview"),
        type="submit",
        name="language",
        value=language,
        data_call="organiser.preview_page",
    )
    return h("div.jb-stack", box, h("div", preview))


def _conflict(visit: Visit, base: int, current: int) -> Content:
    then, now = (page_source(*visit.asking, version) for version in (base, current))
    changes = [
        [h("b", LANGUAGE_NAMES[language]), _difference(text, _texts(now)[language])]
        for language, text in _texts(then).items()
        if text != _texts(now)[language]
    ]
    back = h("button.jb-button.jb-primary", say("contest-page.back-to-draft"), data_close=True)
    replace = h(
        "button.jb-button",
        say("contest-page.replace-theirs"),
        type="submit",
        form=_FORM,
        name="replacing",
        value=current,
    )
    title = heading(say("contest-page.conflict"), say("contest-page.conflict-hint"))
    return [title, _last_saved(visit, now, link=False), changes, controls.toolbar(back, replace)]


def _difference(before: str, after: str) -> Element:
    lines = list(unified_diff(before.splitlines(), after.splitlines(), n=1, lineterm=""))[3:]
    tags = {"+": "ins", "-": "del"}
    return h(
        "pre.jb-difference",
        [h(tags.get(line[0], "span"), "…" if line[0] == "@" else line[1:]) for line in lines],
    )


def _images(source: PageSource) -> Element:
    choose = forms.file(
        "images",
        say("contest-page.choose-images"),
        accept=",".join(MEDIA_TYPES.values()),
        multiple=True,
        required=True,
    )
    return card(
        say("contest-page.images"),
        h("ul.jb-page-images", [_image(image) for image in source.images]),
        controls.form("organiser.add_images", say("steps.add-images"), choose),
        hint=say("contest-page.images-hint", most=MOST_IMAGE_BYTES // MEGABYTE),
    )


def _image(image: PageImage) -> Element:
    # Only what Markdown would misread is escaped, so that a Chinese name stays readable.
    name = "".join(quote(one) if one in " ()[]%&`$" else one for one in image.name)
    return h(
        "li",
        h("img", src=image.url, alt=image.name, loading="lazy"),
        controls.copyable(f"![]({IMAGES_FOLDER}/{name})"),
        steps.button("remove-image", id=image.name),
        data_key=image.name,
    )
