"""BERTScore with checkpoints that are not BERT, which go through the `bert-score` package."""

import json
import shutil
from itertools import pairwise
from pathlib import Path

import pytest
import sentencepiece
import torch
import transformers
from safetensors.torch import load_file, save_file

from benchmarks.model_references import ReferenceBertScore
from evaluators.contest.settings import settings_yaml, spec_from, with_changes
from evaluators.errors import ModelUnavailable
from evaluators.metrics.bertscore import BertScoreSettings
from evaluators.metrics.neural.any_encoder import AnyEncoder
from evaluators.metrics.neural.identity import declared
from evaluators.metrics.neural.scorer import ModelScorer
from evaluators.metrics.neural.tuned_layers import TUNED_LAYERS

T5 = {"d_kv": 8, "d_ff": 48}
TASKS = {"tasks": {"prose": {"kind": "text", "metrics": ["bertscore_f1"]}}}


def settings_of(folder, **changes):
    return BertScoreSettings(**{"model": str(folder), "layer": 2} | changes)


def edit_config(folder, **changes):
    file = folder / "config.json"
    file.write_text(json.dumps(json.loads(file.read_bytes()) | changes), encoding="utf-8")


def refusal(scorer, folder, **changes):
    with pytest.raises(ModelUnavailable) as caught:
        scorer.score(settings_of(folder, **changes), [("水", "水")])
    assert caught.value.render("zh") != caught.value.render("en")
    return str(caught.value)


@pytest.fixture
def roberta(tiny_roberta, tmp_path):
    """A copy to damage."""
    return shutil.copytree(tiny_roberta.model, tmp_path / "copy")


@pytest.fixture(scope="module")
def t5(save_tiny, pairs):
    """Its only vocabulary is a SentencePiece model, and it adds one special token, not two."""
    folder = save_tiny("t5", **T5)
    for file in folder.glob("tokenizer*"):
        file.unlink()
    with (folder / "spiece.model").open("wb") as file:
        sentencepiece.SentencePieceTrainer.train(
            sentence_iterator=iter([*(reference for reference, _ in pairs), *["水"] * 20]),
            model_writer=file,
            **{"vocab_size": 75, "hard_vocab_limit": False, "minloglevel": 2},
            **{"pad_id": 0, "eos_id": 1, "unk_id": 2, "bos_id": -1},
        )
    return folder


@pytest.mark.parametrize(
    "kind, changes",
    [
        ("roberta", {}),
        ("distilbert", {"hidden_dim": 48}),
        ("albert", {}),
        ("longformer", {"attention_window": [4, 8, 8]}),
        ("bart", {}),
    ],
)
def test_scores_match_the_package(scorer, save_tiny, pairs, kind, changes):
    settings = settings_of(save_tiny(kind, **changes), max_tokens=16)
    expected = ReferenceBertScore(settings)(pairs)
    assert scorer.score(settings, pairs) == pytest.approx(expected, abs=1e-5)


def test_t5_matches_the_package_whatever_its_folder_is_called(scorer, t5, pairs, tmp_path):
    pairs = list(pairwise(reference for reference, _ in pairs[:4]))
    expected = ReferenceBertScore(settings_of(t5))(pairs)
    renamed = settings_of(shutil.copytree(t5, tmp_path / "encoder"))
    assert scorer.score(renamed, pairs) == pytest.approx(expected, abs=1e-5)


def test_one_token_is_not_an_empty_answer(scorer, t5):
    assert len(transformers.AutoTokenizer.from_pretrained(t5)("水")["input_ids"]) == 2
    assert scorer.score(settings_of(t5), [("水", "水")]) == pytest.approx([1], abs=1e-5)


def test_empty_texts_and_lone_surrogates_have_their_scores(scorer, tiny_roberta, t5, capfd):
    for settings in (tiny_roberta, settings_of(t5)):
        empty = [("水", ""), ("水", " \n"), ("", "水"), ("", "")]
        assert scorer.score(settings, empty).tolist() == [0] * 4
        broken, replaced = scorer.score(settings, [("水", "道\ud83d水"), ("水", "道\ufffd水")])
        assert broken == pytest.approx(replaced, abs=1e-5) and broken > 0
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("kind, changes", [("convbert", {"embedding_size": 32}), ("t5", T5)])
def test_a_score_does_not_depend_on_its_batch(fresh, scorer, save_tiny, pairs, kind, changes):
    """ConvBERT reads its padding, and some of this T5's tokens have only negative matches."""
    settings = settings_of(save_tiny(kind, **changes))
    alone = [scorer.score(settings, [pair])[0] for pair in pairs]
    assert fresh(settings, pairs) == pytest.approx(alone, abs=1e-5)


def test_texts_are_cut_at_the_last_position_that_the_model_has(scorer, save_tiny):
    folder, pairs = save_tiny("roberta", max_position_embeddings=21), [("水道" * 30, "学" * 9000)]
    expected = ReferenceBertScore(settings_of(folder, max_tokens=20))(pairs)
    assert scorer.score(settings_of(folder), pairs) == pytest.approx(expected, abs=1e-5)


def test_references_are_embedded_once(fresh, tiny_roberta, pairs, tmp_path, monkeypatch):
    second = [(reference, f"道{answer}") for reference, answer in pairs]
    expected, scorer = fresh(tiny_roberta, second), ModelScorer(tmp_path, "cpu")
    scorer.score(tiny_roberta, pairs)
    embedded, embed = [], AnyEncoder.embed
    monkeypatch.setattr(AnyEncoder, "embed", lambda m, new: embedded.extend(new) or embed(m, new))
    assert scorer.score(tiny_roberta, second) == pytest.approx(expected, abs=1e-5)
    assert len(embedded) == len(pairs)


def test_half_precision_shards_run_in_float32(fresh, roberta, pairs, tmp_path):
    model = transformers.AutoModel.from_pretrained(roberta).half()
    shards = shutil.copytree(roberta, tmp_path / "shards", ignore=shutil.ignore_patterns("model*"))
    model.save_pretrained(shards, max_shard_size="30KB")
    (shards / "model.safetensors.index.json").unlink()  # It is not downloaded.
    model.float().save_pretrained(roberta)
    expected = fresh(settings_of(roberta), pairs)
    assert fresh(settings_of(shards), pairs) == pytest.approx(expected, abs=1e-6)


def test_a_checkpoints_own_code_is_never_run(fresh, scorer, tiny_roberta, roberta, pairs, tmp_path):
    ran = tmp_path / "ran"
    (roberta / "own.py").write_text(f"open({str(ran)!r}, 'w').close()", encoding="utf-8")
    classes = {f"Auto{part}": f"own.{part}" for part in ("Config", "Model")}
    edit_config(roberta, auto_map=classes, attn_implementation="./own")
    assert scorer.score(settings_of(roberta), pairs) == pytest.approx(fresh(tiny_roberta, pairs))
    edit_config(roberta, model_type="own")
    assert "such code is never run" in refusal(scorer, roberta)
    assert not ran.exists()


@pytest.mark.parametrize("kind", ["bert", "roberta"])
def test_positions_that_transformers_would_ignore_are_refused(scorer, roberta, kind):
    edit_config(roberta, model_type=kind, position_embedding_type="relative_key")
    assert f"{kind} (relative_key)" in refusal(scorer, roberta)


@pytest.mark.parametrize("replacement", [None, torch.zeros(3)], ids=["missing", "misshapen"])
def test_a_gap_in_the_weights_is_not_filled_at_random(scorer, roberta, replacement):
    file, name = roberta / "model.safetensors", "encoder.layer.1.output.dense.bias"
    state = load_file(file) | {f"roberta.{name}": replacement}
    save_file({key: value.clone() for key, value in state.items() if value is not None}, file)
    assert f"no {name}" in refusal(scorer, roberta)


def test_a_model_that_cannot_work_is_explained(scorer, save_tiny, roberta):
    assert "from 1 to 3" in refusal(scorer, roberta, layer=None)
    assert "as a text encoder" in refusal(scorer, save_tiny("vit", image_size=16))
    for file in roberta.glob("tokenizer*"):
        file.unlink()
    (roberta / "vocab.txt").write_text("a file that RoBERTa does not read", encoding="utf-8")
    assert "has no vocabulary" in refusal(scorer, roberta)


def test_a_sentencepiece_model_is_in_the_signature_only_where_it_is_read(t5, roberta, tmp_path):
    def is_moved_by_it(folder):
        before = declared(settings_of(folder)).identity
        (folder / "spiece.model").write_bytes(b"another")
        return declared(settings_of(folder)).identity != before

    assert is_moved_by_it(shutil.copytree(t5, tmp_path / "t5")) and not is_moved_by_it(roberta)


@pytest.mark.parametrize(
    "model, layer",
    [
        ("FacebookAI/roberta-base", 10),
        ("distilbert-base-uncased", 5),
        ("google-bert/bert-base-chinese", 9),
        ("bert-large-uncased", 9),
        ("/models/roberta-base", 9),
        ("owner/unknown", 9),
    ],
)
def test_the_default_layer_is_in_the_signature(model, layer):
    settings = BertScoreSettings(model=model)
    assert f",layer={layer}," in declared(settings).identity
    assert settings.without_paths().compared_layer == layer


def test_the_tuned_layers_are_the_packages():
    from bert_score.utils import model2layers

    theirs = {
        name: model2layers.get(name) or model2layers[Path(name).name] for name in TUNED_LAYERS
    }
    assert theirs == TUNED_LAYERS


def test_a_stored_default_is_no_change_and_a_chosen_layer_is_kept():
    chinese, roberta = {"model": "google-bert/bert-base-chinese"}, {"model": "roberta-base"}
    stored = spec_from(TASKS | {"bertscore": chinese | {"layer": 9}})
    assert stored == spec_from(TASKS | {"bertscore": chinese})
    assert with_changes(stored, {"bertscore": roberta}).bertscore.compared_layer == 10
    assert "layer: 9" in settings_yaml(spec_from(TASKS | {"bertscore": roberta | {"layer": 9}}))
