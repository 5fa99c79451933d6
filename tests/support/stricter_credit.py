"""A metric as a later release might have it. Scoring processes import it from here."""

from evaluators.metrics.choice_credit import Credit


class StricterCredit(Credit):
    version = 2

    def row(self, task, item, answer, profile):
        return 0.9 * super().row(task, item, answer, profile)


class HalvedCredit(Credit):
    """It adds up the same item scores differently."""

    version = 3

    def value(self, sums, count):
        return super().value(sums, count) / 2
