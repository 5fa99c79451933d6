"""What only a real CUDA device can show. `--device cuda` puts the other tests there too."""

import pytest
import torch

from evaluators.metrics.neural.scorer import ModelScorer

pytestmark = pytest.mark.skipif(not torch.cuda.is_available(), reason="there is no CUDA device")


@pytest.fixture
def on(tmp_path_factory):
    return lambda device: ModelScorer(tmp_path_factory.mktemp("cache"), device)


def test_a_gpu_scores_as_the_cpu_does(on, tiny, many_pairs):
    pairs = [*many_pairs, ("水", ""), ("", "水")]
    assert on("cuda").score(tiny, pairs) == pytest.approx(on("cpu").score(tiny, pairs), abs=1e-5)


@pytest.mark.parametrize(
    "switch",
    [("allow_tf32", True, False), ("fp32_precision", "tf32", "ieee")],
    ids=lambda switch: switch[0],
)
def test_the_host_programs_tf32_changes_no_score(on, tiny, many_pairs, switch):
    name, lowered, full = switch
    if not hasattr(torch.backends.cuda.matmul, name):
        pytest.skip(f"this PyTorch has no {name}")
    expected = on("cuda").score(tiny, many_pairs)
    setattr(torch.backends.cuda.matmul, name, lowered)
    try:
        with torch.autocast("cuda"):
            assert on("cuda").score(tiny, many_pairs) == pytest.approx(expected, abs=1e-6)
        assert getattr(torch.backends.cuda.matmul, name) == lowered
    finally:
        setattr(torch.backends.cuda.matmul, name, full)


def test_really_running_out_of_memory_changes_no_score(on, tiny, pairs, limit_gpu_memory):
    long_pairs = [(r * 12, f"{n}{a * 12}") for n, (r, a) in enumerate(pairs * 40)]
    expected = on("cuda").score(tiny, long_pairs)
    scorer = on("cuda")
    scorer.score(tiny, pairs)
    failures = limit_gpu_memory(24 * 2**20)
    assert scorer.score(tiny, long_pairs) == pytest.approx(expected, abs=1e-5)
    assert failures() > 0
