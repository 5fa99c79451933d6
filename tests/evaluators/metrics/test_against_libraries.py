"""Metrics beside scikit-learn, SciPy, sacreBLEU and rouge-score."""

import warnings
from types import SimpleNamespace

import numpy as np
import pytest
import sacrebleu
from hypothesis import given, settings
from hypothesis import strategies as st
from rouge_score.rouge_scorer import RougeScorer
from scipy import stats
from sklearn import metrics as sk
from sklearn.preprocessing import MultiLabelBinarizer

from tests.support.tiny_contests import OPTIONS, metrics_of

LABELS = list("ABCD")
FIGURES = ["precision", "recall", "f1"]
quick = settings(max_examples=12)


def pairs_of(first, second=None):
    return st.lists(st.tuples(first, first if second is None else second), min_size=1, max_size=12)


def ours(task, gold, predicted, **fields):
    return metrics_of(task, [fields | {"answer": answer} for answer in gold], predicted)


def figures(gold, predicted, **options):
    found = sk.precision_recall_fscore_support(gold, predicted, zero_division=0, **options)
    return dict(zip(FIGURES, found[:3], strict=True))


@pytest.mark.parametrize("kind", ["label", "single_choice"])
@quick
@given(
    pairs_of(st.sampled_from(LABELS)),
    st.sampled_from(["micro", "macro", "weighted"]),
    st.sampled_from([[], ["B"], ["A", "C"]]),
)
def test_precision_recall_and_f1_of_one_label_an_item(kind, pairs, average, positive):
    gold, predicted = zip(*pairs, strict=True)
    task = {"kind": kind, "metrics": [*FIGURES, "acc"], "average": average, "positive": positive}
    expected = figures(gold, predicted, average=average, labels=positive or None)
    if average == "weighted" and positive and not set(positive) & set(gold):
        expected = dict.fromkeys(FIGURES, 0)
    expected["acc"] = sk.accuracy_score(gold, predicted)
    assert ours(task, gold, predicted, **OPTIONS) == pytest.approx(expected)


@quick
@given(pairs_of(st.booleans()))
def test_the_figures_of_one_class(pairs):
    gold, predicted = zip(*pairs, strict=True)
    task = {"kind": "label", "labels": [True, False], "positive": True, "metrics": FIGURES}
    assert ours(task, gold, predicted) == pytest.approx(figures(gold, predicted, average="binary"))


@pytest.mark.parametrize("average", ["micro", "macro", "weighted", "samples"])
@quick
@given(pairs_of(st.lists(st.sampled_from(LABELS), max_size=4)))
def test_the_figures_of_sets_in_every_form(average, pairs):
    gold, predicted = zip(*pairs, strict=True)
    vectors = [MultiLabelBinarizer(classes=LABELS).fit_transform(s) for s in (gold, predicted)]
    expected = figures(*vectors, average=average) | {"acc": sk.accuracy_score(*vectors)}
    task = {"kind": "set", "labels": LABELS, "average": average, "metrics": [*FIGURES, "acc"]}
    assert ours(task, gold, predicted) == pytest.approx(expected)
    as_vectors = (table.tolist() for table in vectors)
    assert ours(task | {"indicators": True}, *as_vectors) == pytest.approx(expected)
    as_texts = ([";".join(labels) for labels in side] for side in (gold, predicted))
    assert ours(task | {"separator": ";", "empty": ""}, *as_texts) == pytest.approx(expected)


@quick
@given(pairs_of(st.text("ABCD", min_size=1, max_size=4)), st.sampled_from(["micro", "macro"]))
def test_the_figures_of_options_and_of_tuples(pairs, average):
    gold, predicted = zip(*pairs, strict=True)
    vectors = [MultiLabelBinarizer(classes=LABELS).fit_transform(s) for s in (gold, predicted)]
    task = {"kind": "multiple_choice", "average": average, "metrics": [*FIGURES, "acc"]}
    accuracy = {"acc": sk.accuracy_score(*vectors)}
    expected = figures(*vectors, average=average) | accuracy
    assert ours(task, gold, predicted, **OPTIONS) == pytest.approx(expected)
    task = {"kind": "tuples", "parts": ["letter", "code"], "metrics": [*FIGURES, "acc"]}
    tuples = ([[[c, ord(c)] for c in text] for text in side] for side in (gold, predicted))
    assert ours(task, *tuples) == pytest.approx(figures(*vectors, average="micro") | accuracy)


@quick
@given(pairs_of(st.sampled_from([1, 2, 9, 10])))
def test_quadratic_kappa_orders_numbers_by_size(pairs):
    gold, predicted = zip(*pairs, (1, 2), (10, 10), strict=True)
    expected = sk.cohen_kappa_score(gold, predicted, labels=[1, 2, 9, 10], weights="quadratic")
    task = {"kind": "label", "labels": [9, 10, 1, 2], "metrics": ["qwk"]}
    assert ours(task, gold, predicted) == pytest.approx({"qwk": expected})


@settings(max_examples=30)
@given(pairs_of(st.integers(0, 3) | st.floats(-1e6, 1e6)), st.sampled_from([1, 1e-12, 1e200]))
def test_correlations_and_errors(pairs, unit):
    gold, predicted = zip(*pairs, (0, 1), (2, 2.5), strict=True)
    expected = {
        "spearman": stats.spearmanr(gold, predicted).statistic,
        "pearson": stats.pearsonr(gold, predicted).statistic,
    }
    task = {"kind": "number", "metrics": ["pearson"]}
    in_unit = ours(task, gold, [number * unit for number in predicted])
    assert in_unit["pearson"] == pytest.approx(expected["pearson"], abs=1e-9)
    expected["mae"] = sk.mean_absolute_error(gold, predicted)
    expected["within"] = np.isclose(predicted, gold, atol=1, rtol=0.1).mean()
    task |= {"metrics": list(expected), "tolerance": 1, "relative_tolerance": 0.1}
    assert ours(task, gold, predicted) == pytest.approx(expected, abs=1e-9)


WORDS = ["the", "The", "cat", "sat,", "3.5", "café", "电压", "升高了", "。"]
sentences = st.lists(st.sampled_from(WORDS), max_size=9).map(" ".join)
translated = pairs_of(st.lists(sentences.filter(bool), min_size=1, max_size=3), sentences)


@pytest.mark.parametrize("tokenizer", ["13a", "zh", "intl", "char", "none"])
@quick
@given(translated, st.booleans(), st.sampled_from([2, 4]))
def test_bleu_and_chrf_with_a_varying_number_of_references(tokenizer, pairs, lowercase, order):
    gold, predicted = zip(*pairs, strict=True)
    streams = [[(*references, None, None)[n] for references in gold] for n in range(3)]
    bleu = sacrebleu.BLEU(lowercase, tokenize=tokenizer, max_ngram_order=order)
    chrf = sacrebleu.CHRF(word_order=order - 2, lowercase=lowercase)
    expected = {"bleu": bleu, "chrf": chrf}
    expected = {name: m.corpus_score(predicted, streams).score for name, m in expected.items()}
    task = {"kind": "text", "metrics": list(expected), "tokenizer": tokenizer}
    task |= {"lowercase": lowercase, "max_order": order, "word_order": order - 2}
    assert ours(task, gold, predicted) == pytest.approx(expected)


@pytest.fixture(scope="module")
def cutters(tmp_path_factory):
    with warnings.catch_warnings(action="ignore"):
        import jieba
    own = jieba.Tokenizer()
    own.tmp_dir = tmp_path_factory.mktemp("jieba")
    return {
        "characters": lambda text: list(text.replace(" ", "")),
        "spaces": str.split,
        "jieba": lambda text: [word for word in own.cut(text) if word.strip()],
    }


@pytest.mark.parametrize("tokens", ["characters", "words", "spaces", "jieba"])
@quick
@given(pairs=translated)
def test_rouge_takes_the_best_reference(cutters, tokens, pairs):
    tokenizer = SimpleNamespace(tokenize=cutters[tokens]) if tokens in cutters else None
    names = {"rouge_1": "rouge1", "rouge_2": "rouge2", "rouge_l": "rougeL"}
    scorer = RougeScorer(list(names.values()), tokenizer=tokenizer)
    scores = [scorer.score_multi(*pair) for pair in pairs]
    expected = {name: np.mean([s[own].fmeasure for s in scores]) for name, own in names.items()}
    task = {"kind": "text", "metrics": list(names), "tokens": tokens}
    assert ours(task, *zip(*pairs, strict=True)) == pytest.approx(expected)
    first = [(references[0], answer) for references, answer in pairs]
    scores = [scorer.score(*pair) for pair in first]
    expected = {name: np.mean([s[own].recall for s in scores]) for name, own in names.items()}
    assert ours(task | {"rouge": "recall"}, *zip(*first, strict=True)) == pytest.approx(expected)
