"""What stands round a mention: its clause, the words after it and its place on a line."""

from evaluators.extraction import cues
from evaluators.extraction.mentions import Mention


def clause_before(text: str, previous_end: int, start: int) -> str:
    before = cues.OPTION_WORD.sub("", text[max(previous_end, start - cues.REACH) : start])
    kept = before.rstrip(cues.FILLER)
    clause = cues.CLAUSE_BREAK.split(kept)[-1]
    # Only a lead-in reaches across a line break.
    gap = before[len(kept) :]
    if "\n" in gap and not (cues.DECLARES.search(clause) or ":" in gap):
        return ""
    return clause


def words_after(text: str, end: int, next_start: int) -> str:
    if next_start < len(text) and cues.NEGATES_NEXT.fullmatch(text, end, next_start):
        return ""
    after = text[end : min(next_start, end + cues.REACH)]
    return after[suffix.end() :] if (suffix := cues.SUFFIX.match(after)) else after


def is_conditional(text: str, start: int) -> bool:
    """`如果……，答案是A` may be the answer, but does not replace one."""
    sentence = cues.SENTENCE_END.split(text[max(0, start - 2 * cues.REACH) : start])[-1]
    return bool(cues.CONDITION.search(sentence))


def is_item(text: str, mention: Mention) -> bool:
    if mention.letter and cues.LABEL_MARK.match(text, mention.end):
        return True
    if not starts_line(text, mention):
        return False
    if mention.letter:
        return bool(cues.LINE_LABEL_MARK.match(text, mention.end))
    return text[mention.end : mention.end + 1] in ("", ":", "\n")


def starts_line(text: str, mention: Mention) -> bool:
    return bool(cues.LINE_START.search(text, max(0, mention.start - 8), mention.start))


def has_last_line(text: str, start: int, end: int) -> bool:
    opens = cues.LAST_LINE_START.search(text, max(0, start - 8), start)
    return bool(opens and cues.LAST_LINE_END.match(text, end))


def closes(text: str, first: Mention, last: Mention, clause: str) -> bool:
    """The last line may also end a list of options, or one that was cut off after a letter."""
    if not has_last_line(text, first.start, last.end) or cues.SUPPOSES.search(clause):
        return False
    labels = cues.OPTION_LABEL.findall(text, 0, first.start)
    return not labels or not (last.echo or ord(labels[-1]) + 1 == ord(text[first.start]))
