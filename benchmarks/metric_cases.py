"""For each metric: a task, made-up answers to it, and the library's way to the same figure."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import partial
from random import Random
from statistics import fmean
from types import SimpleNamespace
from typing import Any, Literal

import jieba
import numpy as np
import sacrebleu
from rouge_score.rouge_scorer import RougeScorer
from scipy import stats
from sklearn import metrics as sk
from sklearn.preprocessing import MultiLabelBinarizer

jieba.setLogLevel("ERROR")

LABELS = ["很差", "较差", "一般", "较好", "很好"]
CHINESE = [
    "电压",
    "升高",
    "线路",
    "的",
    "变压器",
    "在",
    "运行",
    "时",
    "检查",
    "设备",
    "了",
    "，",
    "安全",
]
ENGLISH = [f"w{number}" for number in range(300)]


@dataclass(frozen=True)
class Case:
    task: dict[str, Any]
    # An item's reference, and an imperfect answer.
    pair: Callable[[Random], tuple[Any, Any]]
    library: str
    figure: Callable[[list[Any], list[Any]], float]
    # JSON Lines of ids and answers, the same with each question too, or a table of numbers.
    form: Literal["lines", "questions", "csv"] = "lines"


def labels(chance: Random) -> tuple[str, str]:
    gold = chance.choice(LABELS)
    return gold, gold if chance.random() < 0.7 else chance.choice(LABELS)


def sets(chance: Random) -> tuple[list[str], list[str]]:
    return chance.sample(LABELS, chance.randint(1, 3)), chance.sample(LABELS, chance.randint(1, 3))


def numbered_sets(chance: Random) -> tuple[list[int], list[int]]:
    gold, given = (list(map(LABELS.index, chosen)) for chosen in sets(chance))
    return gold, given


def vectors(chance: Random) -> tuple[list[int], list[int]]:
    gold, given = ([int(label in chosen) for label in LABELS] for chosen in sets(chance))
    return gold, given


def numbers(chance: Random) -> tuple[float, float]:
    gold = round(chance.random(), 2)
    return gold, gold + chance.gauss(0, 0.2)


def texts(words: list[str], space: str, size: int, chance: Random) -> tuple[str, str]:
    gold = chance.choices(words, k=size)
    given = [word if chance.random() < 0.8 else chance.choice(words) for word in gold]
    return space.join(gold), space.join(given)


def tuples(chance: Random) -> tuple[str, str]:
    rows = [
        zip(
            texts(CHINESE, "", 2, chance),
            texts(CHINESE, "", 6, chance),
            labels(chance),
            strict=True,
        )
        for _ in range(chance.randint(1, 3))
    ]
    gold, given = (" ; ".join(map(" | ".join, side)) for side in zip(*rows, strict=True))
    return gold, given


def on_sets(figure: Callable[..., float], gold: list[Any], given: list[Any]) -> float:
    binarizer = MultiLabelBinarizer()
    return figure(binarizer.fit_transform(gold), binarizer.transform(given))


def soft_f1(gold: list[str], given: list[str]) -> float:
    hits = total = 0
    for pair in zip(gold, given, strict=True):
        free, written = ([row.split(" | ") for row in text.split(" ; ")] for text in pair)
        total += len(free) + len(written)
        for row in written:
            for key in free:
                ratios = (SequenceMatcher(None, row[n], key[n]).ratio() for n in range(2))
                if row[2] == key[2] and all(ratio > 0.5 for ratio in ratios):
                    free.remove(key)
                    hits += 1
                    break
    return 2 * hits / total


def rouge(name: str, cut: Callable[[str], Any] | None, gold: list[str], given: list[str]) -> float:
    scorer = RougeScorer([name], tokenizer=cut and SimpleNamespace(tokenize=cut))
    return fmean(scorer.score(*pair)[name].fmeasure for pair in zip(gold, given, strict=True))


def corpus(metric: Callable[[], Any], gold: list[str], given: list[str]) -> float:
    return float(metric().corpus_score(given, [gold]).score)


def task(kind: str, metric: str, **options: Any) -> dict[str, Any]:
    listed = {"labels": LABELS} if kind in ("label", "set") else {}
    return {"kind": kind, "metrics": [metric], **listed, **options}


_SK, _ROUGE = "scikit-learn", "rouge-score"
_ZH, _EN = partial(texts, CHINESE, "", 20), partial(texts, ENGLISH, " ", 25)
_MICRO, _MACRO = partial(sk.f1_score, average="micro"), partial(sk.f1_score, average="macro")
_KAPPA = partial(sk.cohen_kappa_score, labels=LABELS, weights="quadratic")
_SOFT = {"parts": list("abc"), "separator": ";", "part_separator": "|", "soft": list("ab")}

CASES = {
    "label.acc": Case(task("label", "acc"), labels, _SK, sk.accuracy_score),
    "label.f1": Case(task("label", "f1", average="macro"), labels, _SK, _MACRO),
    "label.qwk": Case(task("label", "qwk"), labels, _SK, _KAPPA),
    "set.acc": Case(task("set", "acc"), sets, _SK, partial(on_sets, sk.accuracy_score)),
    "set.f1": Case(task("set", "f1"), sets, _SK, partial(on_sets, _MICRO)),
    "set.numbered": Case(
        task("set", "f1", labels=list(range(len(LABELS)))),
        numbered_sets,
        _SK,
        partial(on_sets, _MICRO),
    ),
    "set.indicators": Case(task("set", "f1", indicators=True), vectors, _SK, _MICRO),
    "tuples.f1": Case(
        task("tuples", "f1", count_repeats=True, **_SOFT), tuples, "difflib", soft_f1
    ),
    "spearman": Case(
        task("number", "spearman"), numbers, "SciPy", lambda *s: stats.spearmanr(*s)[0]
    ),
    "pearson": Case(task("number", "pearson"), numbers, "SciPy", lambda *s: stats.pearsonr(*s)[0]),
    "mae": Case(task("number", "mae"), numbers, _SK, sk.mean_absolute_error),
    "within": Case(
        task("number", "within", tolerance=0.1),
        numbers,
        "NumPy",
        lambda gold, given: float(np.isclose(given, gold, rtol=0, atol=0.1).mean()),
    ),
    "bleu.zh": Case(
        task("text", "bleu", tokenizer="zh"),
        _ZH,
        "sacreBLEU",
        partial(corpus, partial(sacrebleu.BLEU, tokenize="zh")),
    ),
    "chrf": Case(task("text", "chrf"), _ZH, "sacreBLEU", partial(corpus, sacrebleu.CHRF)),
    "rouge_1.words": Case(
        task("text", "rouge_1", tokens="words"), _EN, _ROUGE, partial(rouge, "rouge1", None)
    ),
    "rouge_2.characters": Case(
        task("text", "rouge_2"), _ZH, _ROUGE, partial(rouge, "rouge2", list)
    ),
    "rouge_l.jieba": Case(
        task("text", "rouge_l", tokens="jieba"), _ZH, _ROUGE, partial(rouge, "rougeL", jieba.lcut)
    ),
}
CASES["pearson.questions"] = replace(CASES["pearson"], form="questions")
CASES["pearson.csv"] = replace(CASES["pearson"], form="csv")
