import pytest

from evaluators.errors import JinbangError
from evaluators.solving.journal import JournalEntry, Start, open_journal


def start(model="m", **tasks):
    return Start(model={"model": model}, tasks={t: {"shots": n} for t, n in tasks.items()})


def entry(number, task="a"):
    reply = "行一\n行二\u2028\ud83d"
    return JournalEntry(
        task=task, id=str(number), question="q", prompt="问", reply=reply, finish="stop"
    )


def write(path, begun, *entries, restart=False):
    with open_journal(path) as journal:
        journal.begin(begun, restart)
        for one in entries:
            journal.add(one)
    with open_journal(path) as journal:
        return journal.entries


@pytest.fixture
def path(tmp_path):
    return tmp_path / "run.jsonl"


def test_a_journal_torn_anywhere_keeps_each_whole_reply_and_takes_more(path):
    write(path, start(a=0), entry(0), entry(1))
    whole = path.read_bytes()
    ends = [place + 1 for place, byte in enumerate(whole) if byte == ord("\n")]
    for length in {*range(0, len(whole), 7), *ends, *(end - 1 for end in ends)}:
        path.write_bytes(whole[:length])
        entries = write(path, start(a=0), entry(9))
        kept = [str(number) for number, end in enumerate(ends[1:]) if end <= length]
        assert [one.id for one in entries.values()] == [*kept, "9"]
        assert {one.reply for one in entries.values()} == {entry(0).reply}


def test_a_damaged_line_costs_only_its_own_reply(path):
    write(path, start(a=0), entry(0), entry(1), entry(2))
    lines = path.read_bytes().split(b"\n")
    lines[2] = b"\0" * 20 + lines[2][-25:]
    path.write_bytes(b"\n".join(lines))
    assert list(write(path, start(a=0))) == [("a", "0"), ("a", "2")]


def test_settings_are_fixed_a_task_and_the_model_for_all(path):
    write(path, start(a=0), entry(0))
    write(path, start(b=5), entry(0, "b"))
    before = path.read_bytes()
    with pytest.raises(JinbangError, match="shots was 0 and is now 5"):
        write(path, start(a=5, b=5))
    with pytest.raises(JinbangError, match="model was m and is now other"):
        write(path, start("other", c=0))
    assert path.read_bytes() == before


def test_settings_that_gave_no_reply_bind_nobody(path):
    write(path, start("mistyped", a=0))
    assert len(write(path, start(a=1), entry(0))) == 1


def test_a_restart_sets_aside_its_own_tasks_or_another_models_and_erases_nothing(path):
    write(path, start(a=0, b=0), entry(0), entry(0, "b"))
    before = path.read_bytes()
    assert list(write(path, start(a=3), restart=True)) == [("b", "0")]
    assert list(write(path, start("other", a=3), restart=True)) == []
    assert path.read_bytes().startswith(before)


def test_a_second_run_is_kept_out(path):
    with open_journal(path), pytest.raises(JinbangError, match="Another run"):
        write(path, start(a=0))


def test_some_other_file_is_left_alone(path):
    path.write_bytes(b"my notes")
    with pytest.raises(JinbangError, match="not the journal"):
        write(path, start(a=0), restart=True)
    assert path.read_bytes() == b"my notes"
