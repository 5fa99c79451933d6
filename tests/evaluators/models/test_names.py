"""Pairs of names, model-labelled."""

import pytest

from evaluators.models.names import compare_names

PAIRS = {
    "agrees": """
        ChatGLM2-6B | THUDM/chatglm2-6b
        ＣｈａｔＧＬＭ２　６Ｂ | chatglm2-6b-int4
        ChatGLM2-6B + LoRA（微调） | zai-org/chatglm2-6b
        ChatGLM4 9B | THUDM/glm-4-9b-chat
        Qwen2.5 7B w/ RAG | Qwen/Qwen2.5-7B-Instruct-AWQ
        通义千问2.5-7B | qwen2.5:7b
        Qwen-1.8B | Qwen/Qwen-1_8B-Chat
        Qwen2-7B | qwen2_7b_sft
        Qwen3-30B | Qwen/Qwen3-30B-A3B-Instruct-2507
        InternLM2.5-7B | internlm/internlm2_5-7b-chat
        Llama 3 8B | meta-llama/Meta-Llama-3-8B-Instruct
        LLaMA2-7B | Llama-2-7b-chat-hf
        Mistral-7B | mistralai/Mistral-7B-Instruct-v0.2
        GPT-4 | gpt-4-0613
        GPT-4o | gpt-4o-2024-08-06
        ChatGPT | gpt-3.5-turbo
        DeepSeek-V3 | deepseek-chat
        Xunzi-7B | xunzi-7b-chat
        Qwen2.5-7B | qwen25-7b-sft
        my model | My-Model
    """,
    "contradicts": """
        ChatGLM2-6B | THUDM/chatglm3-6b
        ChatGLM-6B | THUDM/chatglm2-6b
        ChatGLM2-6B | gpt-4o
        ChatGLM2 | deepseek-chat
        Qwen2.5-7B | Qwen/Qwen2.5-72B-Instruct
        Qwen2-7B | Qwen/Qwen2.5-7B
        Qwen3-0.6B | Qwen/Qwen3-6B
        Baichuan2-7B | meta-llama/Llama-2-7b-hf
        GPT-4 | gpt-4o
        GPT-3.5 | gpt-4-0613
        DeepSeek-V3 | deepseek-ai/DeepSeek-R1
        Xunzi-7B | xunzi-14b
        Qwen2.5-7B-Instruct-1M | Qwen2.5-14B-Instruct-1M
        ChatGLM2-6B/LoRA | Qwen/Qwen2.5-72B
    """,
    "unclear": """
        ChatGLM2-6B | checkpoint-500
        ChatGLM2-6B | merged
        Qwen2.5-7B | sft-7b
        Qwen2.5-7B | owls/power-tuned
        our tuned model | Qwen/Qwen3-0.6B
        Phi-3 | philosophy-run
        run 1 | run 2
    """,
}


@pytest.mark.parametrize("expected", PAIRS)
def test_names_contradict_only_by_family_version_or_size(expected):
    pairs = [line.strip().split(" | ") for line in PAIRS[expected].strip().splitlines()]
    pairs += [pair[::-1] for pair in pairs]
    assert [(pair, got) for pair in pairs if (got := compare_names(*pair)) != expected] == []


@pytest.mark.parametrize(
    ("sized", "bare"),
    [
        ("chatglm3-6b", "ChatGLM"),
        ("Qwen2.5-7B", "qwen-max"),
        ("DeepSeek-R1-Distill-7B", "deepseek-r1"),
    ],
)
def test_a_record_without_a_size_cannot_bear_out_a_declared_one(sized, bare):
    assert (compare_names(sized, bare), compare_names(bare, sized)) == ("unclear", "agrees")
