import string

import pytest

from evaluators.metrics.bartscore import BartScoreSettings
from evaluators.metrics.bertscore import BertScoreSettings
from evaluators.metrics.neural.scorer import ModelScorer

PAIRS = [
    ("学习并且按时温习，不也很愉快吗？", "学而时习之，不亦说乎？"),
    ("三个人同行，其中一定有我的老师。", "三人行，必有我师焉。"),
    ("温习旧的知识，就能得到新的体会。", "温习旧的知识，就能得到新的体会。"),
    ("自己不想要的，不要加给别人。", "  Do NOT impose on others, café 😀\n"),
    ("水。", "上善若水，水善利万物而不争，处众人之所恶，故几于道。"),
    ("千里的路程，从脚下第一步开始。", "千[SEP]里 </s>之\0行<pad>"),
    ("知道就是知道<pad>，不知道就是[PAD]不知道。", "知"),
]
SPECIAL_TOKENS = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]"]


@pytest.fixture(scope="session")
def pairs():
    return list(PAIRS)


@pytest.fixture(scope="session")
def many_pairs():
    """Enough for several batches."""
    return [(r * (1 + n % 5), f"{a}{n}" * (1 + n % 3)) for n, (r, a) in enumerate(PAIRS * 20)]


@pytest.fixture(scope="session")
def save_tiny(tmp_path_factory):
    """Saves a small random checkpoint with a BertTokenizer, as Chinese BART checkpoints have."""
    import torch
    import transformers

    characters = {c for pair in PAIRS for text in pair for c in text if c.strip() and c != "\0"}
    words = SPECIAL_TOKENS + sorted(characters | set(string.digits))
    tokenizer = transformers.BertTokenizer({word: n for n, word in enumerate(words)})

    def encoder(kind, **changes):
        sizes = {"hidden_size": 32, "num_hidden_layers": 3, "num_attention_heads": 4}
        sizes |= {"vocab_size": len(words), "intermediate_size": 48, "pad_token_id": 0}
        config = transformers.AutoConfig.for_model(kind, **sizes | changes)
        has_head = type(config) in transformers.MODEL_FOR_MASKED_LM_MAPPING
        auto = transformers.AutoModelForMaskedLM if has_head else transformers.AutoModel
        return auto.from_config(config)

    def bart(**changes):
        sizes = {"d_model": 32, "encoder_layers": 2, "decoder_layers": 3}
        sizes |= {"encoder_attention_heads": 4, "decoder_attention_heads": 2}
        sizes |= {"encoder_ffn_dim": 40, "decoder_ffn_dim": 48, "max_position_embeddings": 256}
        tokens = {"pad_token_id": 0, "bos_token_id": 2, "eos_token_id": 3}
        config = transformers.BartConfig(
            vocab_size=len(words),
            decoder_start_token_id=3,
            tokenizer_class="BertTokenizer",
            **sizes | tokens | changes,
        )
        model = transformers.BartForConditionalGeneration(config)
        model.final_logits_bias.normal_()
        return model

    def save(kind, seed=0, max_shard_size="1GB", **changes):
        torch.manual_seed(seed)
        model = bart(**changes) if kind == "bart" else encoder(kind, **changes)
        with torch.no_grad():
            for parameter in model.parameters():  # Biases start at 0, which would hide a mistake.
                parameter.add_(torch.randn_like(parameter) * 0.2)
        folder = tmp_path_factory.mktemp(f"tiny-{kind}")
        model.save_pretrained(folder, max_shard_size=max_shard_size)
        tokenizer.save_pretrained(folder)
        return folder

    return save


@pytest.fixture(scope="session")
def tiny_bert(save_tiny):
    return BertScoreSettings(model=str(save_tiny("bert")), layer=2)


@pytest.fixture(scope="session")
def tiny_bart(save_tiny):
    return BartScoreSettings(model=str(save_tiny("bart")), max_tokens=256)


@pytest.fixture(scope="session")
def tiny_roberta(save_tiny):
    return BertScoreSettings(model=str(save_tiny("roberta")), layer=2)


@pytest.fixture(params=["tiny_bert", "tiny_roberta", "tiny_bart"])
def tiny(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def scorer(tmp_path, device):
    return ModelScorer(tmp_path / "cache", device)


@pytest.fixture
def fresh(tmp_path_factory, device):
    """Scores with nothing cached."""
    return lambda *call: ModelScorer(tmp_path_factory.mktemp("cache"), device).score(*call)
