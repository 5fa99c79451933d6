"""The state of a site's playground. Making it loads nothing."""

from collections.abc import Mapping
from threading import Event

from evaluators.messages import say
from evaluators.models.hosting import default_spec
from evaluators.models.model_spec import DEFAULT_MODEL, ModelSpec
from leaderboard.service.errors import NotFound
from leaderboard.service.playground.availability import SPARE_MODELS, first_available
from leaderboard.service.playground.embedder import HostedEmbedder
from leaderboard.service.playground.hosted import HostedModel
from leaderboard.service.playground.notes import EVERY_CONTEST, Notes
from leaderboard.service.playground.reply_scorer import ReplyScorer
from leaderboard.service.playground.run_limiter import RunLimiter
from leaderboard.service.playground.settings import PlaygroundSettings


class Playground:
    def __init__(
        self, settings: PlaygroundSettings | None = None, notes: Mapping[str, Notes] | None = None
    ) -> None:
        self.settings = settings or PlaygroundSettings()
        self.limits = self.settings.limits
        # By contest id, or EVERY_CONTEST.
        self.notes = dict(notes or {})
        specs = self.settings.models or [default_spec()]
        self.listed = [HostedModel(spec) for spec in specs]
        # Those on offer, by title: the listed ones, and any spare that has been called on.
        self.models = {model.title: model for model in self.listed}
        is_ours = not self.settings.models and specs[0].model == DEFAULT_MODEL
        self.spares = [HostedModel(ModelSpec(model=name)) for name in SPARE_MODELS if is_ours]
        self.embedder = HostedEmbedder(name) if (name := self.settings.embedder) else None
        self.limiter = RunLimiter(self.limits)
        self.reply_scorer = ReplyScorer()

    def notes_for(self, contest_id: str) -> Notes | None:
        # A later phase, `contest.name`, has its contest's unless it is given its own.
        scopes = (contest_id, contest_id.rpartition(".")[0], EVERY_CONTEST)
        return next(filter(None, map(self.notes.get, scopes)), None)

    def model(self, title: str) -> HostedModel:
        if title not in self.models:
            raise NotFound(say("playground.no-model", allowed=list(self.models)))
        return self.models[title]

    def next_after(self, failed: HostedModel, cancel: Event) -> HostedModel | None:
        """The next model that can be had, which is on offer from then on."""
        failed.note_failure()
        every = [*self.listed, *self.spares]
        place = every.index(failed)
        others = [m for m in (*every[place + 1 :], *every[:place]) if not m.has_just_failed]
        if found := first_available(others, cancel):
            self.put_on_offer(found)
        return found

    def put_on_offer(self, model: HostedModel) -> None:
        # A new dict, since other threads are reading the old one.
        self.models = self.models | {model.title: model}

    def most_questions(self, sides: int) -> int:
        """A batch must fit in a minute's limit, or it could never start."""
        return min(self.limits.batch, self.limits.replies_per_minute // sides)

    def close(self) -> None:
        self.limiter.stop_all()
        self.reply_scorer.close()
        if self.embedder:
            self.embedder.close()
        for model in (*self.listed, *self.spares):
            model.close()
