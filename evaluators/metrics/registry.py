"""Every metric, by its name in contest.yaml."""

from evaluators.metrics.bartscore import BartScore
from evaluators.metrics.bertscore import BertScore
from evaluators.metrics.choice_credit import Credit
from evaluators.metrics.classification import Accuracy, MacroF1, Mcc, WeightedF1
from evaluators.metrics.correlation import Pearson, Spearman
from evaluators.metrics.distance import MeanAbsoluteError, Within
from evaluators.metrics.entity_f1 import EntityF1
from evaluators.metrics.exact_match import ExactMatch
from evaluators.metrics.f1 import F1, Precision, Recall
from evaluators.metrics.kappa import QuadraticKappa
from evaluators.metrics.marks import Marks
from evaluators.metrics.metric import Metric
from evaluators.metrics.own_scorer import ScorerFigure
from evaluators.metrics.rouge import Rouge1, Rouge2, RougeL
from evaluators.metrics.translation import Bleu, Chrf

METRICS: dict[str, type[Metric]] = {
    metric.name: metric
    for metric in (
        *(Accuracy, WeightedF1, MacroF1, Mcc, Precision, Recall, F1, QuadraticKappa),
        *(Credit, EntityF1, Spearman, Pearson, MeanAbsoluteError, Within),
        *(ExactMatch, Rouge1, Rouge2, RougeL, Bleu, Chrf, BertScore, BartScore),
        *(Marks, ScorerFigure),
    )
}
