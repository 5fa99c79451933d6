"""Outputs in the shapes that evaluation tools write them."""

import json


def write(path, value):
    """A list is written as JSON Lines."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if isinstance(value, list):
        value = "".join(json.dumps(row, ensure_ascii=False) + "\n" for row in value)
    elif not isinstance(value, str):
        value = json.dumps(value, ensure_ascii=False, indent=4)
    path.write_text(value, encoding="utf-8")
    return path


def generated(number, doc, prompt, *replies, filter_name="none", filtered=None):
    return {
        "doc_id": number,
        "doc": doc,
        "target": "D",
        "arguments": {"gen_args_0": {"arg_0": prompt, "arg_1": {"until": ["\n\n"]}}},
        "resps": [list(replies)],
        "filtered_resps": [filtered or replies[0]],
        "filter": filter_name,
        "exact_match": 0.0,
    }


def weighed(number, doc, prompt, likelihoods):
    pairs = [[str(value), "False"] for value in likelihoods.values()]
    requests = [{"arg_0": prompt, "arg_1": f" {choice}"} for choice in likelihoods]
    return {
        "doc_id": number,
        "doc": doc,
        "target": "3",
        "arguments": {f"gen_args_{n}": request for n, request in enumerate(requests)},
        "resps": [[pair] for pair in pairs],
        "filtered_resps": pairs,
        "acc": 0.0,
    }


def compass(pairs):
    return {
        str(number): {"origin_prompt": prompt, "prediction": reply, "gold": "D"}
        for number, (prompt, reply) in enumerate(pairs)
    }


def factory(pairs):
    turn = "<|im_start|>user\n{}<|im_end|>\n<|im_start|>assistant\n"
    return [{"prompt": turn.format(p), "predict": reply, "label": "D"} for p, reply in pairs]


def chat(text, finish="stop"):
    message = {"role": "assistant", "content": text, "reasoning_content": "The answer is D."}
    return {"choices": [{"index": 0, "message": message, "finish_reason": finish}]}


def batch_result(custom_id, body, status=200):
    response = {"status_code": status, "request_id": "r", "body": body}
    return {"id": "batch_req_1", "custom_id": custom_id, "response": response, "error": None}


def batch_request(custom_id, prompt):
    body = {"model": "m", "messages": [{"role": "user", "content": prompt}]}
    return {"custom_id": custom_id, "method": "POST", "url": "/v1/chat/completions", "body": body}
