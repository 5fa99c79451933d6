"""A contest with one cheap task and one that needs a model, and a tiny real model for it."""

import json

from sqlalchemy import update

from evaluators.contest.folder import contest_from
from evaluators.contest.settings import spec_from
from evaluators.solving.flat_zip import flat_zip
from evaluators.statistics.estimates import Estimate, Guess
from leaderboard.store.tables import ResultRow

PAIRS = [("学而时习之。", "学了又按时温习。"), ("温故而知新。", "温习旧的，得到新的。")]


def translation_contest(model, pairs=PAIRS, **settings):
    tasks = {
        "words": {"kind": "text", "metrics": ["em"]},
        "prose": {"kind": "text", "metrics": ["bertscore_f1"]},
    }
    spec = spec_from({"tasks": tasks, "bertscore": {"model": str(model), "layer": 1}, **settings})
    key = json.dumps([{"id": n, "text": q, "answer": a} for n, (q, a) in enumerate(pairs)]).encode()
    return contest_from("lit", spec, {"words.json": key, "prose.json": key})


def translation_upload(pairs=PAIRS):
    rows = json.dumps([{"id": n, "answer": answer} for n, (_, answer) in enumerate(pairs)]).encode()
    return flat_zip({"words.json": rows, "prose.json": rows})


def past_their_estimates(stage, *result_ids):
    """Scores the quick tasks, and marks these results as having had their first estimate."""
    stage.score(["quick"])
    first = Estimate(0, False, {"corrected": Guess(50, 49, 51)}, {"corrected": {}})
    with stage.site.store.write_transaction() as session:
        chosen = update(ResultRow).where(ResultRow.id.in_(result_ids))
        session.execute(chosen.values(estimates=[first.dump()]))


def save_small_bert(folder):
    from transformers import BertConfig, BertModel, BertTokenizer

    characters = sorted({character for pair in PAIRS for character in "".join(pair)})
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *characters]
    BertTokenizer(vocab={t: n for n, t in enumerate(tokens)}).save_pretrained(folder)
    sizes = {"hidden_size": 16, "num_attention_heads": 2, "intermediate_size": 16}
    BertModel(BertConfig(vocab_size=len(tokens), num_hidden_layers=1, **sizes)).save_pretrained(
        folder
    )
