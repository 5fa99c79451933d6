"""Detection and correction of wrong characters, in percent and rounded as the task prints them."""

from evaluators import InvalidAnswer


def check_answer(record: dict[str, str], answer: str) -> None:
    wanted, given = len(record["source"]), len(answer)
    if answer and given != wanted:
        raise InvalidAnswer(
            f"it has {given} characters, and its source has {wanted}.",
            zh=f"答案有 {given} 个字，而原句有 {wanted} 个字。",
        )


def score_board(records: list[dict[str, str]], answers: list[str]) -> dict[str, float]:
    errors = edits = detected = corrected = clean = spoilt = 0
    for record, answer in zip(records, answers, strict=True):
        source, target = record["source"], record["target"]
        output = answer or source  # A missing sentence counts as unedited.
        clean += source == target
        spoilt += source == target != output
        for was, right, given in zip(source, target, output, strict=True):
            errors += was != right
            edits += was != given
            detected += was != right and was != given
            corrected += was != right and given == right
    figures = {"sentence_FPR": percent(spoilt, clean)}
    for name, hits in (("char_detect", detected), ("char_correct", corrected)):
        precision, recall = percent(hits, edits), percent(hits, errors)
        f1 = round(2 * precision * recall / (precision + recall), 2) if hits else 0
        figures |= {f"{name}_precision": precision, f"{name}_recall": recall, f"{name}_F1": f1}
    return figures


def percent(part: int, whole: int) -> float:
    return round(part * 100 / whole, 2) if whole else 0
