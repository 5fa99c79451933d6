"""The state of a site's playground. Making it loads nothing."""

from collections.abc import Sequence

from evaluators.messages import say
from evaluators.models.hosting import default_spec
from evaluators.models.once import Once
from evaluators.solving.passages import Passage
from evaluators.solving.retrieval import Retriever
from leaderboard.service.errors import NotFound
from leaderboard.service.playground.hosted import HostedModel
from leaderboard.service.playground.reply_scorer import ReplyScorer
from leaderboard.service.playground.run_limiter import RunLimiter
from leaderboard.service.playground.settings import PlaygroundSettings


class Playground:
    def __init__(
        self, settings: PlaygroundSettings | None = None, notes: Sequence[Passage] = ()
    ) -> None:
        self.settings = settings or PlaygroundSettings()
        self.limits = self.settings.limits
        self.notes = notes
        self.retriever = Once(lambda: Retriever(self.notes))
        hosted = map(HostedModel, self.settings.models or [default_spec()])
        self.models = {model.title: model for model in hosted}
        self.limiter = RunLimiter(self.limits)
        self.reply_scorer = ReplyScorer()

    def model(self, title: str) -> HostedModel:
        if title not in self.models:
            raise NotFound(say("playground.no-model", allowed=list(self.models)))
        return self.models[title]

    def most_questions(self, sides: int) -> int:
        """A batch must fit in a minute's limit, or it could never start."""
        return min(self.limits.batch, self.limits.replies_per_minute // sides)

    def close(self) -> None:
        self.limiter.stop_all()
        self.reply_scorer.close()
        for model in self.models.values():
            model.close()
