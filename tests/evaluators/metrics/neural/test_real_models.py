import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from evaluators.metrics.bartscore import BartScoreSettings
from evaluators.metrics.bertscore import BertScoreSettings
from evaluators.metrics.neural import hub
from evaluators.metrics.neural.identity import resolved
from evaluators.metrics.neural.scorer import ModelScorer
from evaluators.metrics.neural.tokens import Tokenizer

pytestmark = pytest.mark.models

BERT, BART = BertScoreSettings(), BartScoreSettings()
CHINESE_BERT = BertScoreSettings(model="google-bert/bert-base-chinese", layer=8)


@pytest.fixture(scope="module")
def loaded(tmp_path_factory):
    return ModelScorer(tmp_path_factory.mktemp("cache"))


@pytest.mark.parametrize("settings", [CHINESE_BERT, BERT], ids=["chinese", "multilingual"])
def test_bertscore_matches_the_package(loaded, settings, pairs):
    from benchmarks.model_references import ReferenceBertScore

    reference = ReferenceBertScore(settings)
    too_long = [("道可以说出来。", "道可道，非常道。" * 200)]
    expected = [*reference(pairs), *reference(too_long)]
    assert loaded.score(settings, pairs + too_long) == pytest.approx(expected, abs=1e-5)


def test_bartscore_matches_the_plain_reference(loaded, pairs):
    from benchmarks.model_references import ReferenceBartScore

    pairs = [*pairs[2:], ("没有回答。", ""), ("", "空"), ("水。", "")]
    expected = ReferenceBartScore(BART, batch_size=1)(pairs)
    assert loaded.score(BART, pairs) == pytest.approx(expected, abs=2e-5)


def test_bertscore_of_nothing_is_zero(loaded):
    pairs = [("水", ""), ("水", " \n"), ("", "水"), ("", ""), ("水", "\0"), ("水", "[SEP]")]
    assert loaded.score(BERT, pairs).tolist() == [0] * 6


@pytest.mark.parametrize("settings", [BERT, BART], ids=["bert", "bart"])
def test_a_lone_surrogate_scores_as_a_replacement_character(loaded, settings):
    broken, replaced = loaded.score(settings, [("水", "若\ud83d水"), ("水", "若\ufffd水")])
    assert broken == pytest.approx(replaced, abs=1e-5)


def test_a_token_without_an_embedding_is_unknown(loaded):
    mask, unknown = loaded.score(BART, [("水", "<mask>"), ("水", "<unk>")])
    assert mask == pytest.approx(unknown, abs=1e-5)


@pytest.fixture(scope="module", params=[BERT, BART], ids=["wordpiece", "byte-pairs"])
def library_tokenizer(request):
    from transformers import AutoTokenizer

    checkpoint = resolved(request.param)
    folder = hub.fetch(checkpoint.name, checkpoint.revision, with_weights=False, on_status=None)
    return AutoTokenizer.from_pretrained(folder)


PIECES = [
    "水",
    "之乎者也",
    " ",
    "\n",
    "\0",
    "\u200b",
    "a",
    "ab ",
    "😀",
    "é",
    "[SEP]",
    "<mask>",
    ".",
]
RUNS = st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from([1, 7, 99, 101, 700])))


@given(runs=RUNS, max_tokens=st.sampled_from([3, 20, 512]))
@example(runs=[(" ", 50_000), ("水", 600)], max_tokens=512)
@example(runs=[("\n", 5_000), ("<mask>", 1), ("水", 600)], max_tokens=20)
@example(runs=[("a", 99), ("\0", 5_000), ("a", 7)], max_tokens=20)
def test_reading_only_the_start_gives_the_same_tokens(library_tokenizer, runs, max_tokens):
    text = "".join(piece * times for piece, times in runs)
    expected = library_tokenizer(text, truncation=True, max_length=max_tokens)["input_ids"]
    tokenizer = Tokenizer(library_tokenizer, max_tokens, len(library_tokenizer))
    assert tokenizer([text]) == [tuple(expected)]
