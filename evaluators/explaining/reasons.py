"""One sentence on why an answer earned its score."""

from collections import Counter
from collections.abc import Mapping, Sequence

from evaluators.contest.contest import Task
from evaluators.contest.task_spec import MetricName
from evaluators.explaining.entities import EntityMark
from evaluators.explaining.overlap import Overlap
from evaluators.items import Item, Profile
from evaluators.messages import Message, say


def label_reason(item: Item, answer: str, read: str | None, profile: Profile) -> Message:
    if read is None:
        if profile == "official":
            return say("explaining.label-absent", choices=item.choices)
        return say("explaining.label-unread", choices=item.choices)
    if read == item.reference:
        verdict = say("explaining.label-right", read=read)
    else:
        verdict = say("explaining.label-wrong", read=read, key=item.reference)
    occurring = [choice for choice in item.choices if choice.lower() in answer.lower()]
    if profile == "official" and len(occurring) > 1:
        return _joined([verdict, say("explaining.label-first", occurring=occurring)])
    return verdict


def choice_reason(item: Item, read: str | None, profile: Profile) -> Message:
    if read is None:
        if profile == "official":
            return say("explaining.choice-not-letters", letters=list(item.options))
        return say("explaining.choice-unread", letters=list(item.options))
    chosen, key = list(read), list(item.reference)
    if mistaken := [letter for letter in chosen if letter not in key]:
        return say("explaining.choice-wrong", mistaken=mistaken, key=key)
    if omitted := [letter for letter in key if letter not in chosen]:
        share = f"{len(chosen)}/{len(key)}"
        return say("explaining.choice-partial", chosen=chosen, omitted=omitted, share=share)
    return say("explaining.choice-right", chosen=chosen)


def entity_reason(marks: Sequence[EntityMark], profile: Profile) -> Message:
    if not marks:
        return say("explaining.entities-none")
    counts = Counter(mark.status for mark in marks)
    gold = counts["hit"] + counts["missed"]
    tally = say("explaining.entities", hits=counts["hit"], gold=gold, alarms=counts["false_alarm"])
    if profile == "official" and counts["missed"]:
        return _joined([tally, say("explaining.entities-first")])
    if counts["missed"] == len(marks):
        return _joined([tally, say("explaining.entities-unread")])
    return tally


def text_reason(
    task: Task, values: Mapping[MetricName, float], overlap: Overlap | None, profile: Profile
) -> Message:
    parts = []
    if "em" in values:
        official = profile == "official"
        dropped = say("explaining.em-official") if official else say("explaining.em-corrected")
        key = "explaining.em-equal" if values["em"] else "explaining.em-differs"
        parts.append(say(key, dropped=dropped))
    if overlap:
        parts.append(_rouge_reason(task, overlap, values["rouge_l"]))
    if "bertscore_f1" in values:
        parts.append(say("explaining.bertscore", value=values["bertscore_f1"]))
    if "bartscore" in values:
        parts.append(say("explaining.bartscore", value=values["bartscore"]))
    return _joined(parts)


def empty_reason(values: Mapping[MetricName, float]) -> Message:
    if "bartscore" in values:
        return say("explaining.empty-bartscore", value=values["bartscore"])
    return say("explaining.empty")


def _rouge_reason(task: Task, overlap: Overlap, value: float) -> Message:
    common, reference = overlap.common, overlap.reference_length
    if task.spec.rouge == "recall":
        return say("explaining.rouge-recall", common=common, reference=reference, value=value)
    answer = overlap.answer_length
    return say(
        "explaining.rouge-f1", common=common, reference=reference, answer=answer, value=value
    )


def _joined(sentences: Sequence[Message]) -> Message:
    first, *rest = sentences
    return say("explaining.joined", first=first, second=_joined(rest)) if rest else first
