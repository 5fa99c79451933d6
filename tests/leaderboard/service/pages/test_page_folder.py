"""A page that comes from a contest's folder, at a server's start or from the command line."""

import json
from functools import partial

import pytest
from typer.testing import CliRunner

from evaluators.errors import JinbangError
from leaderboard.cli.main import app
from leaderboard.service.access import ORGANISER
from leaderboard.service.pages import editing
from leaderboard.service.pages.folder import page_paths, read_folder
from leaderboard.service.pages.importing import import_page
from leaderboard.service.pages.reading import page_source
from tests.support.page_files import picture, write_files
from tests.support.server import listening
from tests.support.site import ORGANISER_TOKEN, quiz

CHINESE = "# 任务介绍\n\n请回答下列问题。\n\n![示意图](images/图.png)"
FILES = {"page.md": "# Task", "page.zh.md": CHINESE, "images/图.png": picture()}


@pytest.fixture
def folder(tmp_path):
    return write_files(tmp_path / "quiz", FILES | {"images/key.png": picture("blue")})


@pytest.fixture
def asking(stage):
    return stage.site, ORGANISER, stage.open(quiz(deadline="2027-03-10"))


def test_only_what_has_changed_in_the_folder_replaces_an_edit(asking, folder):
    take = partial(import_page, *asking, folder)
    assert take() == take() == []
    page = page_source(*asking)
    assert (page.version, page.en, [one.name for one in page.images]) == (1, "# Task", ["图.png"])

    editing.set_page(*asking, {"en": "Edited", "zh": "已改"})
    editing.remove_image(*asking, "图.png")
    take()
    assert page_source(*asking).version == 3

    write_files(folder, {"page.md": "# New task"})
    assert "--version 3" in take()[0].message
    page = page_source(*asking)
    assert (page.en, page.zh, page.images) == ("# New task", "已改", [])
    assert page_source(*asking, 3).en == "Edited"


def test_files_that_are_taken_away_take_only_their_own_part(asking, folder):
    import_page(*asking, folder)
    editing.set_page(*asking, {"en": "Edited"})
    editing.add_images(*asking, {"own.png": picture("green")})
    for path in page_paths(folder):
        path.unlink()
    import_page(*asking, folder)
    page = page_source(*asking)
    assert (page.en, page.zh, [one.name for one in page.images]) == ("Edited", "", ["own.png"])


def test_a_folder_without_a_page_is_left_alone(asking, tmp_path):
    folder = write_files(tmp_path / "plain", {"images/notes.txt": "not a picture"})
    assert import_page(*asking, folder) == page_paths(folder) == []
    assert page_source(*asking).version == 0


@pytest.mark.parametrize("encoding", ["gbk", "utf-16", "utf-8-sig"])
def test_a_page_is_read_as_windows_saves_it(tmp_path, encoding):
    write_files(tmp_path, {"page.md": CHINESE.replace("\n", "\r\n").encode(encoding)})
    assert read_folder(tmp_path).texts == {"zh": CHINESE}


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"page.en.md": "Again"}, "page.md: page.en.md and page.zh.md are both there"),
        ({"images/图.png": "<svg/>"}, "“图.png” is not a whole PNG"),
        ({"page.md": "x" * 60_000}, "page.md: The page has 60000 characters"),
        ({"page.md": "![](images/../contest.yaml)"}, "cannot be an image's name"),
    ],
)
def test_a_wrong_folder_names_its_problem_and_changes_nothing(asking, folder, files, said):
    with pytest.raises(JinbangError, match=said):
        import_page(*asking, write_files(folder, files))
    assert page_source(*asking).version == 0


@pytest.fixture
def jinbang(stage):
    with listening(stage.http.app) as address:
        env = {"JINBANG_SERVER": address, "JINBANG_ADMIN_TOKEN": ORGANISER_TOKEN}

        def run(command, *arguments, code=0):
            result = CliRunner().invoke(app, [*command.split(), *map(str, arguments)], env=env)
            assert result.exit_code == code, result.output
            return result

        yield run


def test_a_page_is_set_and_read_from_the_command_line(asking, folder, jinbang):
    jinbang("admin page set quiz --dry-run", folder)
    assert "Nothing is written" in jinbang("admin page show quiz").stderr
    assert jinbang("admin page set quiz", folder).stderr == ""
    assert jinbang("admin page show quiz --language zh").stdout == f"{CHINESE}\n"

    write_files(folder, {"new.md": "![](https://example.org/a.png) \x1b[31m"})
    refused = jinbang("admin page set quiz --base 0", folder / "new.md", code=2)
    assert "has been changed since" in refused.stderr
    assert "is not loaded" in jinbang("admin page set quiz --base 2", folder / "new.md").stderr
    told = jinbang("about quiz").stdout
    assert "2027-03-10 23:59  Submissions close [Next]" in told and "\x1b" not in told
    assert json.loads(jinbang("about quiz --json").stdout)["images"][0]["name"] == "图.png"

    assert "key.png" in jinbang("admin page add-images quiz", folder / "images/key.png").stdout
    jinbang("admin page remove-image quiz key.png")
    assert "key.png" not in jinbang("admin page images quiz").stdout
    write_files(folder, {"blank.zh.md": ""})
    assert "is empty" in jinbang("admin page set quiz", folder / "blank.zh.md").stderr
    assert "has no page.md" in jinbang("admin page set quiz", folder / "images", code=2).stderr
