"""Which family computes which metric."""

import numpy as np

from evaluators.contest.task_spec import MetricName, TaskSpec
from evaluators.metrics.choice_credit import CHOICE_CREDIT
from evaluators.metrics.classification import CLASSIFICATION
from evaluators.metrics.entity_f1 import ENTITY_F1
from evaluators.metrics.exact_match import EXACT_MATCH
from evaluators.metrics.family import Family, mean_family
from evaluators.metrics.rouge import ROUGE_L

FAMILY_OF: dict[MetricName, Family] = {
    "acc": CLASSIFICATION,
    "weighted_f1": CLASSIFICATION,
    "macro_f1": CLASSIFICATION,
    "mcc": CLASSIFICATION,
    "credit": CHOICE_CREDIT,
    "entity_f1": ENTITY_F1,
    "em": EXACT_MATCH,
    "rouge_l": ROUGE_L,
    "bertscore_f1": mean_family("bertscore_f1", None),
    "bartscore": mean_family("bartscore", None, mark=np.exp),
}


def families_of(task: TaskSpec) -> list[Family]:
    return list(dict.fromkeys(FAMILY_OF[metric] for metric in task.metrics))
