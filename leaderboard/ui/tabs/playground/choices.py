"""What the visitor has chosen and typed, as a trial.

Menus are parameters: task, item, own, count, sides, and each side's with -a or -b.
Typed text is in the form's fields, which come with every call and stay out of the link.
static/typed.js keeps it by the field's name, and so a name says all that the text belongs to.
"""

from dataclasses import dataclass
from functools import cached_property
from typing import cast, get_args

from pydantic import ValidationError

from evaluators.messages import say
from evaluators.solving.retrieval import Ranking
from leaderboard.service.contests.task_views import TaskView
from leaderboard.service.errors import Invalid
from leaderboard.service.playground.drafts import Offer, Trial, offer
from leaderboard.service.playground.edits import Edit
from leaderboard.service.playground.questions import OwnQuestion
from leaderboard.service.playground.sides import MOST_VOTES, SamplingChoice, Side
from leaderboard.ui.forms import number
from leaderboard.ui.shell.visit import Visit

LETTERS = ("a", "b")
RANKINGS = get_args(Ranking)


@dataclass(frozen=True)
class Choices:
    visit: Visit

    @cached_property
    def task(self) -> TaskView:
        tasks = {task.name: task for task in self.visit.contest.tasks}
        return tasks[self.visit.choice("task", list(tasks), next(iter(tasks)))]

    @cached_property
    def offer(self) -> Offer:
        return offer(*self.visit.asking, self.task.name, self.visit.params.get("item", ""))

    @property
    def item(self) -> str | None:
        """None while the visitor types a question."""
        ids = list(self.offer.questions)
        if not ids or self.visit.params.get("own"):
            return None
        return self.visit.choice("item", ids, ids[0])

    @property
    def letters(self) -> tuple[str, ...]:
        return LETTERS if self.visit.params.get("sides") == "2" else LETTERS[:1]

    @property
    def most_questions(self) -> int:
        most = self.offer.most_questions[len(self.letters) - 1]
        return min(most, len(self.offer.questions)) if self.item else 1

    def field(self, name: str) -> str:
        """Named for the task, so that text typed for one is never taken for another."""
        return f"{name}:{self.visit.contest.id}:{self.task.name}"

    def edit_fields(self, letter: str) -> tuple[str, str]:
        """Of this question's prompt, and of its basis, which is blank until it is edited."""
        question = f"item:{self.item}" if self.item else "own"
        return self.field(f"prompt-{letter}:{question}"), self.field(f"basis-{letter}:{question}")

    def typed(self, name: str) -> str | None:
        return self.visit.args.get(self.field(name))

    @cached_property
    def trial(self) -> Trial:
        own = {name: self.typed(name) or "" for name in ("text", "options", "reference")}
        inputs = {name: self.typed(f"input-{name}") or "" for name in self.offer.inputs[1:]}
        return Trial(
            task=self.task.name,
            question=self.item or OwnQuestion(**own, inputs=inputs),
            count=max(1, self._up_to("count", self.most_questions)),
            sides=[self._side(letter) for letter in self.letters],
        )

    def sampling(self) -> SamplingChoice:
        numbers = {
            name: number(self.visit.args.get(name), say(f"playground.{name.replace('_', '-')}"))
            for name in SamplingChoice.model_fields
        }
        try:
            return SamplingChoice.model_validate(
                {k: v for k, v in numbers.items() if v is not None}
            )
        except ValidationError:
            raise Invalid(say("playground.whole-numbers")) from None

    def _side(self, letter: str) -> Side:
        usual = self.offer.usual_models[LETTERS.index(letter)]
        text, basis = (self.visit.args.get(name, "") for name in self.edit_fields(letter))
        return Side(
            model=self.visit.choice(f"model-{letter}", self.offer.models, usual),
            instruction=self.typed(f"instruction-{letter}"),
            shots=self._up_to(f"shots-{letter}", self.offer.most_shots),
            passages=self._up_to(f"passages-{letter}", self.offer.most_passages),
            similar_examples=self.visit.params.get(f"pick-{letter}") == "similar",
            retrieval=cast(Ranking, self.visit.choice(f"search-{letter}", RANKINGS, RANKINGS[0])),
            votes=max(1, self._up_to(f"votes-{letter}", MOST_VOTES)),
            each_option=self.visit.params.get(f"options-{letter}") == "apart",
            reason_first=self.visit.params.get(f"reason-{letter}") == "first",
            by_text=self.visit.params.get(f"take-{letter}") == "text",
            edit=Edit(text=text, basis=basis) if basis else None,
        )

    def _up_to(self, param: str, most: int) -> int:
        written = self.visit.params.get(param, "")
        return min(int(written), most) if written.isdecimal() and len(written) < 4 else 0
