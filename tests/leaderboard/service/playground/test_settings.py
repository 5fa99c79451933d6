import sys
from types import SimpleNamespace

import pytest

from evaluators.errors import JinbangError
from leaderboard.server.playground_setup import configured_playground, open_playground


def configure(folder, text):
    folder.mkdir(exist_ok=True)
    (folder / "playground.yaml").write_text(text, encoding="utf-8")
    return folder


def test_with_no_file_the_default_model_is_offered_and_not_opened(tmp_path, monkeypatch):
    [model] = configured_playground(tmp_path).models.values()
    assert (model.title, model.backend.take()) == ("Qwen3-0.6B", None)
    monkeypatch.setenv("JINBANG_PLAYGROUND_MODEL", "C:\\Users\\me\\tuned\\")
    assert list(configured_playground(tmp_path).models) == ["tuned"]


def test_paths_are_relative_to_the_file_that_the_variable_names(tmp_path, monkeypatch):
    text = """
        notes: notes
        models:
          - owner/name
          - {model: weights, adapter: ./lora, label: Ours}
          - {model: weights, backend: openai, base_url: "http://127.0.0.1:1/v1"}
    """
    folder = configure(tmp_path / "elsewhere", text)
    for name in ("weights", "notes"):
        (folder / name).mkdir()
    (folder / "notes" / "a.md").write_text("# 变压器\n油会热胀冷缩。", encoding="utf-8")
    monkeypatch.setenv("JINBANG_PLAYGROUND", str(folder / "playground.yaml"))
    playground = configured_playground(tmp_path)
    assert {title: model.spec.model for title, model in playground.models.items()} == {
        "name": "owner/name",
        "Ours": str(folder / "weights"),
        "weights": "weights",
    }
    assert playground.models["Ours"].spec.adapter == str(folder / "lora")
    notes = playground.notes_for("any-contest")
    assert [passage.text for passage in notes.passages] == ["油会热胀冷缩。"]


def test_notes_may_be_given_by_contest(tmp_path):
    for name in ("power", "poems"):
        (tmp_path / f"{name}.md").write_text(name, encoding="utf-8")
    playground = configured_playground(configure(tmp_path, "notes: {qa: power.md, 2025: poems.md}"))
    assert [playground.notes_for(key).passages[0].text for key in ("qa", "2025")] == [
        "power",
        "poems",
    ]
    assert playground.notes_for("other") is None


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("modles: []", "Did you mean models"),
        ("models: a", "a list"),
        ("models: [a, {modle: b}]", "models.2.modle"),
        ("models: [3]", "models.1"),
        ("models: [{model: a, backend: openai}]", "needs a base_url"),
        ("models: [{model: a, api_key_env: sk-secret}]", "not the key itself"),
        ("models: [{model: a, api_key: sk-secret}]", "api_key_env"),
        ("models: [{model: a, base_url: 'http://me:sk-secret@127.0.0.1'}]", "password"),
        ("models: [{model: a, device: gpu}]", "cuda:N"),
        ("models: [x/a, y/a]", "its own label"),
        ("notes: [a]", "a folder for each contest id"),
        ("notes: {qa: [a]}", "notes.qa"),
        ("limits: {batch: 0}", "limits.batch"),
        ("limits: {bacth: 3}", "Did you mean batch"),
        ("enabled：false", "playground.yaml:1"),
    ],
)
def test_a_wrong_file_is_named_with_its_field_and_never_its_key(tmp_path, text, expected):
    with pytest.raises(JinbangError) as raised:
        configured_playground(configure(tmp_path, text))
    said = raised.value.render("en")
    assert expected in said and "playground.yaml" in said
    assert "sk-secret" not in said and "Value error" not in said


def test_a_missing_file_or_notes_folder_is_named(tmp_path, monkeypatch):
    with pytest.raises(JinbangError, match="absent"):
        configured_playground(configure(tmp_path, "notes: absent"))
    monkeypatch.setenv("JINBANG_PLAYGROUND", str(tmp_path / "gone.yaml"))
    with pytest.raises(JinbangError, match="gone"):
        configured_playground(tmp_path)


@pytest.mark.parametrize(("zero_gpu", "enabled"), [(True, True), (True, False), (False, True)])
def test_only_zero_gpu_registers_its_function_before_launch(stage, monkeypatch, zero_gpu, enabled):
    registered = []
    spaces = SimpleNamespace(GPU=lambda duration: registered.append)
    monkeypatch.setitem(sys.modules, "spaces", spaces)
    monkeypatch.setenv("SPACES_ZERO_GPU", str(zero_gpu))
    configure(stage.site.store.data_dir, f"enabled: {enabled}\nmodels: [./absent]")
    with open_playground(stage.site.store.data_dir):
        # One is there only to have the start reported.
        assert len(registered) == (1 + enabled if zero_gpu else 0)
