"""The manual's tables of kinds and metrics. `python -m tests.support.declarations` prints them."""

from evaluators.kinds.registry import KINDS
from evaluators.metrics.registry import METRICS


def table(heads, rows):
    return "\n".join(f"| {' | '.join(row)} |" for row in (heads, ["---"] * len(heads), *rows))


def names(listed):
    return ", ".join(f"`{name}`" for name in listed)


def fitting(metric):
    kinds = [kind for kind in KINDS if issubclass(KINDS[kind], metric.kinds)]
    return "Any" if len(kinds) == len(KINDS) else names(kinds)


def kinds_table():
    rows = [
        (f"`{name}`", str(kind.label), names(kind.model_fields), str(kind.version))
        for name, kind in KINDS.items()
    ]
    return table(("Kind", "An answer is", "Options", "Version"), rows)


def metrics_table():
    rows = [
        (
            f"`{name}`",
            fitting(metric),
            str(metric().described()),
            names(metric.model_fields),
            "higher" if metric().direction > 0 else "lower",
            str(metric.version),
        )
        for name, metric in METRICS.items()
    ]
    return table(("Metric", "Kinds", "Definition", "Options", "Better", "Version"), rows)


if __name__ == "__main__":
    print(kinds_table(), metrics_table(), sep="\n\n")
