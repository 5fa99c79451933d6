"""A server's models come from the HF_ENDPOINT mirror once, and it then needs no network."""

import json

import psutil
import pytest

from tests.support.operated import ORGANISERS

pytestmark = pytest.mark.models

SETTINGS = {
    "tasks": {"T": {"kind": "text", "metrics": ["bertscore_f1"]}},
    "upload": {"format": "jsonl"},
    "bertscore": {"model": "owner/tiny", "layer": 1},
    "limits": {"upload_mb": 0.5},
}


def tiny_bert(folder):
    import transformers

    words = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *"上善若水山"]
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.BertConfig(vocab_size=len(words), intermediate_size=8, **sizes)
    transformers.set_seed(0)
    transformers.BertModel(config).save_pretrained(folder)
    transformers.BertTokenizer({word: n for n, word in enumerate(words)}).save_pretrained(folder)
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_model_comes_from_the_mirror_and_then_from_the_cache(server, mirror, elsewhere, tmp_path):
    def score(answer):
        sent = server.submit("neural", team, json.dumps({"id": 0, "answer": answer}), "T.jsonl")
        return server.scored("neural", team, sent)["score"]

    mirror.files = tiny_bert(tmp_path)
    key = {"file": ("T.json", json.dumps([{"id": 0, "text": "水", "answer": "上善若水"}]))}
    fields = {"id": "neural", "settings": json.dumps(SETTINGS)}
    server.http.post("/contests", data=fields, files=key, headers=ORGANISERS).raise_for_status()
    team = server.register("neural", "Mirrored")
    assert score("上善若水") == pytest.approx(100, abs=1e-3)
    assert any(path.endswith("model.safetensors") for path in mirror.requests)

    mirror.files, mirror.requests = {}, []
    # The next scoring process has nothing in memory.
    children = psutil.Process(server.process.pid).children(recursive=True)
    [loaded] = (c for c in children if any("libtorch" in part.path for part in c.memory_maps()))
    loaded.kill()
    assert 0 < score("山水") < 99
    assert mirror.requests == elsewhere.requests == []
