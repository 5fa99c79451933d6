"""How much a score says."""

import math
from dataclasses import dataclass
from decimal import ROUND_HALF_UP, Decimal

from evaluators.contest.spec import Feedback
from leaderboard.rules.ranks import DECIMALS, for_ties


@dataclass(frozen=True)
class Precision:
    """Short of `full`, all there is of a submission is its total on A in the ranking profile."""

    feedback: Feedback = "full"
    step: float = 1

    @property
    def is_full(self) -> bool:
        return self.feedback == "full"

    @property
    def decimals(self) -> int:
        """To write a total with."""
        exponent = int(Decimal(str(self.step)).normalize().as_tuple().exponent)
        return DECIMALS if self.is_full else min(DECIMALS, max(0, -exponent))

    def adds_to(self, known: "Precision") -> bool:
        """Even a larger step does, since its totals change at other places."""
        return not known.is_full and self.feedback != "none" and self != known

    def shown(self, total: float) -> float | None:
        if self.feedback != "rounded":
            return total if self.is_full else None
        # In decimals, so that 0.15 is half way to 0.2, and three steps of 0.1 are 0.3.
        step = Decimal(str(self.step))
        steps = (Decimal(str(for_ties(total))) / step).to_integral_value(ROUND_HALF_UP)
        return float(steps * step) + 0.0

    def shown_between(self, total: float, low: float, high: float) -> tuple[float, float]:
        """Where the rounded total of a figure between these bounds lies, around that of `total`.

        Bounds that were each rounded by themselves would tell where in its step the total lies.
        """
        step, shown = Decimal(str(self.step)), Decimal(str(self.shown(total)))
        margin = step * math.ceil(max(total - low, high - total) / self.step)
        return float(shown - margin) + 0.0, float(shown + margin) + 0.0


FULL = Precision()
