import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
import torch

from benchmarks.model_references import ReferenceBartScore
from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.errors import JinbangError, ModelUnavailable
from evaluators.metrics.bartscore import BartScoreSettings
from evaluators.metrics.bertscore import BertScoreSettings
from evaluators.metrics.neural import devices, loading
from evaluators.metrics.neural.bart import Bart
from evaluators.metrics.neural.bartscore import BartScorer
from evaluators.metrics.neural.bertscore import Bert, BertScorer
from evaluators.metrics.neural.disk_cache import DiskCache
from evaluators.metrics.neural.identity import declared, resolved
from evaluators.metrics.neural.item_cache import cache_key
from evaluators.metrics.neural.scorer import ModelScorer, Progress, shared_scorer
from evaluators.scoring.model_work import ModelWork


@pytest.fixture
def inputs_of(monkeypatch):
    """Records the sequences that pass through a model's method."""

    def watch(owner, name):
        seen, method = [], getattr(owner, name)

        def watched(self, sequences, *rest):
            seen.extend(sequences)
            return method(self, sequences, *rest)

        monkeypatch.setattr(owner, name, watched)
        return seen

    return watch


def metric_of(settings):
    return BertScorer if isinstance(settings, BertScoreSettings) else BartScorer


def test_a_score_depends_on_neither_order_nor_company(fresh, scorer, tiny, many_pairs):
    pairs = [*many_pairs, ("水", ""), ("", "水"), many_pairs[0]]
    together = fresh(tiny, pairs)
    assert fresh(tiny, pairs[::-1])[::-1] == pytest.approx(together, abs=1e-5)
    alone = [scorer.score(tiny, [pair])[0] for pair in pairs[::11]]
    assert alone == pytest.approx(together[::11], abs=1e-5)


def test_no_pairs_need_no_model(scorer):
    assert scorer.score(BartScoreSettings(), []).shape == (0,)


def test_only_changed_answers_are_scored_again(tiny, pairs, tmp_path, inputs_of):
    first = ModelScorer(tmp_path).score(tiny, pairs)
    scored = inputs_of(metric_of(tiny), "score")
    second = ModelScorer(tmp_path).score(tiny, [*pairs, ("水。", "道"), ("水。", "道")])
    assert len(scored) == 1
    assert second[:-2].tolist() == first.tolist()


def test_references_are_embedded_once_across_restarts(fresh, tiny_bert, pairs, tmp_path, inputs_of):
    second = [(reference, f"道{answer}") for reference, answer in pairs]
    expected = fresh(tiny_bert, second)
    ModelScorer(tmp_path, "cpu").score(tiny_bert, pairs)
    embedded = inputs_of(Bert, "embed")
    assert ModelScorer(tmp_path, "cpu").score(tiny_bert, second) == pytest.approx(expected, 1e-5)
    assert len(embedded) == len(pairs)


def test_a_repeated_answer_is_encoded_once(scorer, tiny_bart, many_pairs, inputs_of):
    encoded = inputs_of(Bart, "encode")
    pairs = [(reference, "不知道" * 60) for reference, _ in many_pairs]
    expected = ReferenceBartScore(tiny_bart)(pairs)
    assert scorer.score(tiny_bart, pairs) == pytest.approx(expected, abs=1e-5)
    assert len(encoded) == 1


@pytest.mark.parametrize("restart", [True, False], ids=["after restarts", "without a disk"])
@pytest.mark.parametrize("tiny", ["tiny_bert", "tiny_bart"], indirect=True)
def test_work_resumes_when_the_budget_runs_out(
    fresh, tiny, many_pairs, tmp_path, inputs_of, restart
):
    expected = fresh(tiny, many_pairs)
    if not restart:
        (tmp_path / "cache").write_text("a file is in the way", encoding="utf-8")
    scorer, scored = ModelScorer(tmp_path / "cache", "cpu"), inputs_of(metric_of(tiny), "score")
    progress, done = [], [0]
    while (job := scorer.job(tiny, many_pairs)).work_left:
        scorer.work_on(job, range(len(many_pairs)), progress.append, until=0)
        done.append(len(scorer.export_cached(tiny, many_pairs)))
        assert done[-1] > done[-2]
        scorer = ModelScorer(tmp_path / "cache", "cpu") if restart else scorer
    assert len(done) > 3 and len(scored) == len(many_pairs)
    assert job.values() == pytest.approx(expected, abs=1e-5)
    fractions = [step.fraction for step in progress]
    assert fractions == sorted(fractions) and (fractions[0], fractions[-1]) == (0, 1)
    assert str(progress[0].status).startswith("Loading tiny-")
    assert (progress[-1].seconds_left, progress[-1].status) == (0, None)


def test_an_interrupted_call_keeps_its_work(scorer, tiny_bert, many_pairs, monkeypatch):
    monkeypatch.setattr(devices, "batch_tokens", lambda _: devices.CPU_BATCH_TOKENS)

    def interrupt(progress):
        if progress.fraction:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        scorer.score(tiny_bert, many_pairs, interrupt)
    assert 0 < len(scorer.export_cached(tiny_bert, many_pairs)) < len(many_pairs)
    assert len(scorer.score(tiny_bert, many_pairs)) == len(many_pairs)


def test_time_left_covers_uncached_pairs_at_the_measured_pace(tiny, pairs, many_pairs, tmp_path):
    def outlook(scorer, some):
        return scorer.progress(scorer.job(tiny, some))

    scorer = ModelScorer(tmp_path)
    by_default = outlook(scorer, many_pairs).seconds_left
    assert by_default > outlook(scorer, pairs).seconds_left > 0
    scorer.score(tiny, pairs)
    assert outlook(scorer, pairs) == Progress(1, 0)
    measured = outlook(ModelScorer(tmp_path), many_pairs).seconds_left
    assert by_default != measured == outlook(scorer, pairs + many_pairs).seconds_left


def test_a_tasks_progress_follows_the_work_and_never_goes_back(
    scorer, tiny_bert, tiny_bart, many_pairs
):
    tasks = {"prose": {"kind": "text", "metrics": ["bertscore_f1", "bartscore"]}}
    models = {"bertscore": tiny_bert.model_dump(), "bartscore": tiny_bart.model_dump()}
    key = [{"id": n, "text": f"{n}", "answer": pair[0]} for n, pair in enumerate(many_pairs)]
    spec = spec_from({"tasks": tasks, **models})
    task = contest_from("lit", spec, {"prose.json": json.dumps(key).encode()}).tasks["prose"]
    answers, steps = {str(n): pair[1] for n, pair in enumerate(many_pairs)}, []
    every = {"prose": range(len(many_pairs))}
    while not ModelWork([(task, answers)], scorer, lambda _, s: steps.append(s)).score(every, 0):
        pass
    fractions = [step.fraction for step in steps]
    assert fractions == sorted(fractions) and (fractions[0], fractions[-1]) == (0, 1)
    # BERTScore is by far the smaller part.
    loading_bart = next(step for step in steps if "tiny-bart" in str(step.status))
    assert 0.1 < loading_bart.fraction < 0.25


@pytest.mark.parametrize("tiny", ["tiny_bert", "tiny_bart"], indirect=True)
def test_threads_can_share_a_scorer(fresh, scorer, tiny, many_pairs):
    with ThreadPoolExecutor(3) as pool:
        parts = list(pool.map(lambda n: scorer.score(tiny, many_pairs[n::3]), range(3)))
    expected = fresh(tiny, many_pairs)
    assert all(parts[n] == pytest.approx(expected[n::3], abs=1e-5) for n in range(3))


def test_exported_entries_serve_another_cache(scorer, tiny, pairs, tmp_path, inputs_of):
    expected = scorer.score(tiny, pairs)
    entries = json.loads(json.dumps(scorer.export_cached(tiny, [*pairs, ("never", "scored")])))
    ModelScorer(tmp_path / "other").import_cached(entries)
    scored = inputs_of(metric_of(tiny), "score")
    assert ModelScorer(tmp_path / "other").score(tiny, pairs).tolist() == expected.tolist()
    assert len(entries) == len(pairs) and not scored


@pytest.mark.parametrize("entry", [{"xyz": 1}, {"ab": 1}, {"a" * 32: float("nan")}, {"a" * 32: ""}])
def test_bad_entries_are_refused(scorer, entry):
    with pytest.raises(JinbangError, match="export the entries again"):
        scorer.import_cached(entry)


def test_cached_pairs_import_no_model_library():
    key = cache_key(declared(BartScoreSettings()).identity, "水", "道")
    shared_scorer().import_cached({key.hex(): -2.5})
    program = """
import sys
from evaluators.metrics.bartscore import BartScoreSettings
from evaluators.metrics.neural.scorer import shared_scorer
print(shared_scorer().score(BartScoreSettings(), [("\\u6c34", "\\u9053")]))
print({"torch", "transformers", "huggingface_hub"} & set(sys.modules))
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"[-2.5]", b"set()"]


def test_there_is_one_shared_scorer_for_each_cache_folder(monkeypatch, tmp_path):
    first = shared_scorer()
    assert shared_scorer() is first
    monkeypatch.setenv("JINBANG_CACHE_DIR", str(tmp_path))
    assert shared_scorer() is not first


def limit_memory(monkeypatch, settings, items):
    """Fails as a GPU does on any batch of more than `items`."""
    sizes, score = [], metric_of(settings).score

    def limited(self, references, answers):
        sizes.append(len(answers))
        if len(answers) > items:
            raise torch.OutOfMemoryError("CUDA out of memory")
        return score(self, references, answers)

    monkeypatch.setattr(metric_of(settings), "score", limited)
    monkeypatch.setattr(devices, "batch_tokens", lambda _: devices.tokens_fitting(80 * 2**30))
    return sizes


def test_batches_shrink_when_memory_runs_out(fresh, tiny, many_pairs, monkeypatch):
    expected = fresh(tiny, many_pairs)
    sizes = limit_memory(monkeypatch, tiny, items=10)
    assert fresh(tiny, many_pairs) == pytest.approx(expected, abs=1e-5)
    assert sizes[0] == len(many_pairs)
    assert len([size for size in sizes if size > 10]) <= 7


def test_memory_too_small_for_one_item_is_an_error(scorer, tiny_bart, pairs, monkeypatch):
    limit_memory(monkeypatch, tiny_bart, items=0)
    with pytest.raises(ModelUnavailable, match="too little free memory"):
        scorer.score(tiny_bart, pairs)


@pytest.mark.parametrize("tiny", ["tiny_bert", "tiny_bart"], indirect=True)
def test_a_model_on_another_device_leaves_no_tensor_behind(tiny, pairs, tmp_path, monkeypatch):
    """PyTorch's meta device computes nothing, but refuses to mix with the CPU as a GPU does."""
    monkeypatch.setattr(loading, "choose_device", torch.device)
    metric = loading.load(resolved(tiny), "meta", DiskCache(tmp_path / "vectors", 2**20), None)
    scores = metric.score(*(metric.tokenize(texts) for texts in zip(*pairs, strict=True)))
    assert (scores.device.type, scores.shape) == ("meta", (len(pairs),))


def test_batches_grow_with_free_memory():
    assert [devices.tokens_fitting(gb * 2**30) for gb in (0, 2, 80)] == [1, 8192, 65536]


def test_the_host_programs_low_precision_changes_no_score(fresh, tiny, pairs):
    expected = fresh(tiny, pairs)
    torch.set_float32_matmul_precision("medium")
    try:
        with torch.autocast("cpu", torch.bfloat16):
            assert fresh(tiny, pairs) == pytest.approx(expected, abs=1e-6)
        assert torch.get_float32_matmul_precision() == "medium"
    finally:
        torch.set_float32_matmul_precision("highest")


@pytest.mark.parametrize("backend", [torch.backends.cuda, torch.backends.mkldnn])
def test_the_host_programs_precision_for_one_backend_is_put_back(fresh, tiny_bert, pairs, backend):
    backend.matmul.fp32_precision = "tf32"
    try:
        fresh(tiny_bert, pairs)
        assert backend.matmul.fp32_precision == "tf32"
    finally:
        torch.set_float32_matmul_precision("highest")
