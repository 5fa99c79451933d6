import random
import subprocess
import sys
from pkgutil import resolve_name

import platformdirs
import pytest

from evaluators.errors import JinbangError
from evaluators.metrics.neural.disk_cache import DiskCache
from evaluators.metrics.neural.item_cache import cache_key, default_cache_dir
from evaluators.metrics.neural.scorer import ModelScorer


def entries(numbers, size=8):
    return {cache_key(str(n)): random.Random(n).randbytes(size) for n in numbers}


@pytest.fixture
def file(tmp_path):
    return tmp_path / "cache.sqlite"


@pytest.mark.parametrize("size, each", [(8, 200), (10_000, 2)])
def test_the_least_recently_used_go_first(file, size, each):
    cache, favourite = DiskCache(file, 200_000), entries([-1], size)
    cache.write(favourite)
    rounds = [entries(range(n * each, (n + 1) * each), size) for n in range(40)]
    for written in rounds:
        cache.write(written)
        assert cache.read(favourite) == favourite
    assert cache.read(rounds[0]) == {}
    assert cache.read(rounds[-1]) == rounds[-1]
    assert file.stat().st_size < 260_000


def test_a_limit_of_zero_writes_nothing(file):
    DiskCache(file, 0).write(entries([1]))
    assert not file.exists()


def test_the_limit_is_read_from_the_environment(tmp_path, monkeypatch):
    monkeypatch.setenv("JINBANG_CACHE_MB", "0.1")
    scorer = ModelScorer(tmp_path)
    for start in range(0, 10_000, 200):
        scorer.import_cached({key.hex(): 0.5 for key in entries(range(start, start + 200))})
    assert 50_000 < (tmp_path / "item-scores.sqlite").stat().st_size < 150_000


@pytest.mark.parametrize("value", ["lots", "-1", "nan", "inf"])
def test_a_bad_limit_is_explained(tmp_path, monkeypatch, value):
    monkeypatch.setenv("JINBANG_CACHE_MB", value)
    with pytest.raises(JinbangError, match="number of megabytes"):
        ModelScorer(tmp_path)


def test_damage_never_returns_a_wrong_value(file):
    written, dice = entries(range(300)), random.Random(0)
    DiskCache(file, 10**6).write(written)
    whole, losses = file.read_bytes(), 0
    for _ in range(100):
        damaged = bytearray(whole)
        for _ in range(10):
            damaged[dice.randrange(len(whole))] = dice.randrange(256)
        file.write_bytes(damaged)
        found = DiskCache(file, 10**6).read(written)
        assert found.items() <= written.items()
        losses += found != written
    assert losses > 50


def test_a_ruined_file_is_replaced_after_one_warning(file, caplog):
    file.write_bytes(b"not a database" * 500)
    cache, written = DiskCache(file, 10**6), entries(range(5))
    assert cache.read(written) == {}
    cache.write(written)
    assert cache.read(written) == written
    assert len(caplog.records) == 1 and "JINBANG_CACHE_DIR" in caplog.text


def test_processes_can_write_at_once(file):
    program = """
import sys
from pathlib import Path
from evaluators.metrics.neural.disk_cache import DiskCache
cache = DiskCache(Path(sys.argv[1]), 10**7)
for n in range(150):
    key = f"{sys.argv[2]}{n}".encode()
    cache.write({key: key})
    assert cache.read([key]) == {key: key}
"""
    writers = [subprocess.Popen([sys.executable, "-c", program, file, name]) for name in "abc"]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    keys = [f"{name}{n}".encode() for name in "abc" for n in range(150)]
    assert len(DiskCache(file, 10**7).read(keys)) == 450


def test_keys_keep_their_parts_apart():
    parts = [("ab", "c"), ("a", "bc"), ("c", "ab"), ("a\0b", "c"), ("\ud800", ""), ("\ud801", "")]
    assert len({cache_key(*each) for each in parts}) == len(parts)


@pytest.mark.parametrize(
    ("system", "xdg", "folder"),
    [
        ("unix:Unix", None, ".cache/jinbang"),
        ("unix:Unix", "xdg", "xdg/jinbang"),
        ("macos:MacOS", None, "Library/Caches/jinbang"),
        ("macos:MacOS", "xdg", "Library/Caches/jinbang"),
        ("windows:Windows", None, "AppData/Local/jinbang"),
    ],
)
def test_the_first_releases_cache_is_found(system, xdg, folder, tmp_path, monkeypatch):
    monkeypatch.setattr(platformdirs, "PlatformDirs", resolve_name(f"platformdirs.{system}"))
    monkeypatch.setattr("platformdirs.windows.get_win_folder", lambda _: tmp_path / "AppData/Local")
    monkeypatch.delenv("JINBANG_CACHE_DIR")
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / xdg) if xdg else "")
    (tmp_path / folder).mkdir(parents=True)
    assert default_cache_dir() == tmp_path / folder
