import shutil
from pathlib import Path

import pytest
import torch
from safetensors.torch import load_file, save_file
from transformers import BartForConditionalGeneration

from benchmarks.model_references import ReferenceBartScore, ReferenceBertScore
from evaluators.errors import ModelUnavailable
from evaluators.metrics.bartscore import BartScoreSettings
from evaluators.metrics.bertscore import BertScoreSettings
from evaluators.metrics.neural import bart, layers
from evaluators.metrics.neural.identity import declared, resolved
from evaluators.metrics.neural.scorer import ModelScorer


def changed(settings, **changes):
    return settings.model_copy(update=changes)


def copy_of(settings, folder):
    return changed(settings, model=str(shutil.copytree(settings.model, folder / "copy")))


def refusal(scorer, settings):
    with pytest.raises(ModelUnavailable) as caught:
        scorer.score(settings, [("水", "水")])
    assert caught.value.render("zh") != caught.value.render("en")
    return str(caught.value)


@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"scale_embedding": True, "activation_function": "relu"},
        {"tie_word_embeddings": False},
        {"max_shard_size": "50KB"},
    ],
    ids=str,
)
def test_bart_with_a_bert_tokenizer_matches(scorer, save_tiny, many_pairs, changes, monkeypatch):
    monkeypatch.setattr(bart, "_WORDS_AT_ONCE", 50)
    settings = BartScoreSettings(model=str(save_tiny("bart", **changes)), max_tokens=60)
    expected = ReferenceBartScore(settings)(many_pairs)
    assert scorer.score(settings, many_pairs) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("layer, activation", [(1, "gelu"), (3, "gelu_new")])
def test_any_layer_of_bert_matches(scorer, save_tiny, many_pairs, layer, activation):
    folder = save_tiny("bert", hidden_act=activation)
    settings = BertScoreSettings(model=str(folder), layer=layer, max_tokens=40)
    expected = ReferenceBertScore(settings)(many_pairs)
    assert scorer.score(settings, many_pairs) == pytest.approx(expected, abs=1e-5)


@pytest.mark.parametrize("tiny", ["tiny_bert", "tiny_bart"], indirect=True)
def test_the_portable_products_give_the_same_scores(fresh, tiny, pairs, monkeypatch):
    expected = fresh(tiny, pairs)
    monkeypatch.setattr(layers, "has_onednn", lambda: False)
    assert fresh(tiny, pairs) == pytest.approx(expected, abs=1e-5)


def test_texts_are_cut_at_the_models_own_limit(scorer, tiny_bart):
    pairs = [("水" * 300, "道" * 100_000)]
    expected = ReferenceBartScore(tiny_bart)(pairs)
    assert scorer.score(changed(tiny_bart, max_tokens=1024), pairs) == pytest.approx(expected)


def test_old_pytorch_checkpoints_load(fresh, tiny_bert, pairs, tmp_path):
    old = copy_of(tiny_bert, tmp_path)
    file = Path(old.model, "model.safetensors")
    state = {
        name.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): tensor.clone()
        for name, tensor in load_file(file).items()
    }
    torch.save(state, file.with_name("pytorch_model.bin"), _use_new_zipfile_serialization=False)
    file.unlink()
    assert fresh(old, pairs) == pytest.approx(fresh(tiny_bert, pairs))


def test_weights_replace_the_models_own(scorer, save_tiny, tiny_bart, pairs, tmp_path):
    file = tmp_path / "bart_score.pth"
    settings = changed(tiny_bart, weights=str(file))
    seen = [(resolved(tiny_bart).identity, *scorer.score(tiny_bart, pairs))]
    for seed in (1, 2):
        other = BartForConditionalGeneration.from_pretrained(save_tiny("bart", seed))
        torch.save(other.state_dict(), file)
        scores = scorer.score(settings, pairs)
        assert scores == pytest.approx(ReferenceBartScore(settings)(pairs), abs=1e-5)
        seen.append((resolved(settings).identity, *scores))
    assert all(len(set(column)) == 3 for column in zip(*seen, strict=True))


def test_weights_may_hold_only_tensors(scorer, tiny_bart, tmp_path):
    state = load_file(Path(tiny_bart.model, "model.safetensors"))
    torch.save(state | {"extra": Path("anything")}, tmp_path / "objects.pth")
    message = refusal(scorer, changed(tiny_bart, weights=str(tmp_path / "objects.pth")))
    assert "objects.pth" in message and "tensors only" in message
    assert "weights_only" not in message


@pytest.mark.parametrize(
    "changes, cause",
    [({"d_model": 16}, "shape"), ({"encoder_layers": 1}, "no "), ({"encoder_layers": 3}, "more")],
)
def test_weights_of_another_model_are_refused(scorer, save_tiny, tiny_bart, changes, cause):
    file = save_tiny("bart", **changes) / "model.safetensors"
    assert cause in refusal(scorer, changed(tiny_bart, weights=str(file)))


def test_missing_weights_are_named(scorer, tmp_path):
    settings = BartScoreSettings(weights=str(tmp_path / "absent.pth"))
    assert "absent.pth cannot be read" in refusal(scorer, settings)
    assert declared(settings).identity != declared(BartScoreSettings()).identity


def test_a_missing_folder_is_named(scorer, tmp_path):
    assert "does not exist" in refusal(scorer, BertScoreSettings(model=str(tmp_path / "absent")))


def test_a_wrong_model_layer_or_device_is_explained(scorer, tiny_bert, tiny_bart, tmp_path):
    assert "needs type bart" in refusal(scorer, changed(tiny_bart, model=tiny_bert.model))
    assert "from 1 to 3" in refusal(scorer, changed(tiny_bert, layer=9))
    assert "JINBANG_DEVICE" in refusal(ModelScorer(tmp_path, "cuda:99"), tiny_bert)


@pytest.mark.parametrize("name", ["config.json", "tokenizer.json", "model.safetensors"])
def test_a_damaged_or_missing_file_is_an_error(scorer, tiny_bert, tmp_path, name):
    settings = copy_of(tiny_bert, tmp_path)
    file = Path(settings.model, name)
    file.write_bytes(file.read_bytes()[:200])
    assert "could not be loaded" in refusal(scorer, settings)
    file.unlink()
    assert f"lacks {name}" in refusal(scorer, settings)


def test_a_score_that_is_not_a_number_is_an_error(scorer, tiny, tmp_path):
    settings = copy_of(tiny, tmp_path)
    file = Path(settings.model, "model.safetensors")
    save_file({name: tensor * torch.nan for name, tensor in load_file(file).items()}, file)
    assert "not a number" in refusal(scorer, settings)
    assert scorer.export_cached(settings, [("水", "水")]) == {}


def test_a_folder_is_identified_by_its_contents(scorer, tiny_bert, tmp_path):
    here, there = copy_of(tiny_bert, tmp_path / "a"), copy_of(tiny_bert, tmp_path / "b")
    assert resolved(here).identity == resolved(there).identity == declared(here).identity
    assert str(tmp_path) not in resolved(here).identity
    with Path(there.model, "config.json").open("a", encoding="utf-8") as config:
        config.write("\n")
    assert resolved(here).identity != resolved(there).identity


def test_every_setting_is_in_the_identity():
    variants = [
        BertScoreSettings(),
        BertScoreSettings(layer=8),
        BertScoreSettings(max_tokens=100),
        BertScoreSettings(revision="a" * 40),
        BertScoreSettings(model="owner/other"),
        BartScoreSettings(),
        BartScoreSettings(max_tokens=100),
    ]
    assert len({declared(settings).identity for settings in variants}) == len(variants)
