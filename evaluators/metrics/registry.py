"""Every metric, by its name in contest.yaml."""

from evaluators.metrics.bartscore import BartScore
from evaluators.metrics.bertscore import BertScore
from evaluators.metrics.choice_credit import Credit
from evaluators.metrics.classification import Accuracy, MacroF1, Mcc, WeightedF1
from evaluators.metrics.entity_f1 import EntityF1
from evaluators.metrics.exact_match import ExactMatch
from evaluators.metrics.marks import Marks
from evaluators.metrics.metric import Metric
from evaluators.metrics.own_scorer import ScorerFigure
from evaluators.metrics.rouge import RougeL

METRICS: dict[str, type[Metric]] = {
    metric.name: metric
    for metric in (
        *(Accuracy, WeightedF1, MacroF1, Mcc),
        *(Credit, EntityF1, ExactMatch, RougeL, BertScore, BartScore),
        *(Marks, ScorerFigure),
    )
}
