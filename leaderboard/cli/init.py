"""`jinbang init`."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli import terminal
from leaderboard.cli.terminal import words

if TYPE_CHECKING:
    from evaluators.contest.contest import Contest
    from evaluators.contest.importers.sources import DataFile
    from evaluators.contest.spec import ContestSpec
    from evaluators.items import Board

_Many = list[str] | None


def _data(help_key: str) -> Any:
    return typer.Option(metavar="PATH", help=words(help_key))


def init(
    folder: Annotated[Path, typer.Argument(metavar="FOLDER", help=words("init.folder-help"))],
    more_keys: Annotated[
        _Many, typer.Argument(metavar="[PATH]...", help=words("init.more-keys-help"))
    ] = None,
    preset: Annotated[str | None, typer.Option(help=words("init.preset-help"))] = None,
    key: Annotated[_Many, _data("init.key-help")] = None,
    aclue: Annotated[_Many, _data("init.aclue-help")] = None,
    cloze: Annotated[_Many, _data("init.cloze-help")] = None,
    ner: Annotated[_Many, _data("init.ner-help")] = None,
    classical_modern: Annotated[_Many, _data("init.classical-modern-help")] = None,
    authors: Annotated[_Many, _data("init.authors-help")] = None,
    csv: Annotated[_Many, _data("init.csv-help")] = None,
    size: Annotated[_Many, typer.Option(metavar="SIZE", help=words("init.size-help"))] = None,
    practice: Annotated[
        int, typer.Option(min=0, metavar="N", help=words("init.practice-help"))
    ] = 0,
    profile: Annotated[
        Literal["corrected", "official"] | None, typer.Option(help=words("init.profile-help"))
    ] = None,
    boards: Annotated[
        int | None, typer.Option(min=1, max=2, metavar="N", help=words("init.boards-help"))
    ] = None,
    answers: Annotated[
        Literal["hidden", "public"] | None, typer.Option(help=words("init.answers-help"))
    ] = None,
    daily_limit: Annotated[
        int | None, typer.Option(min=1, metavar="N", help=words("init.daily-limit-help"))
    ] = None,
    title: Annotated[str | None, typer.Option(help=words("init.title-help"))] = None,
    seed: Annotated[int | None, typer.Option(help=words("init.seed-help"))] = None,
    trial: Annotated[
        Path | None, typer.Option(metavar="FILE", help=words("init.trial-help"))
    ] = None,
) -> None:
    from leaderboard.cli import init_from_key

    given = {"preset": preset, "title": title, "profile": profile, "boards": boards}
    given |= {"answers": answers, "daily_limit": daily_limit}
    settings = {name: value for name, value in given.items() if value is not None}
    sets = {"aclue": aclue, "cloze": cloze, "ner": ner, "authors": authors}
    sets |= {"classical-modern": classical_modern, "csv": csv}
    if more_keys and (not key or any(sets.values())):
        raise JinbangError(say("init.stray-paths", paths=more_keys))
    sources = _sources({"key": [*(key or ()), *(more_keys or ())]} | sets)
    if trial:
        terminal.require_file(trial)
    # Double quotes suit Windows too.
    argument = f'"{folder}"' if " " in str(folder) else str(folder)
    if preset is None:
        asked = sets | {"size": size, "practice": practice, "seed": seed is not None}
        asked |= {"key TASK=PATH": any(source.task for source in sources)}
        if options := [f"--{name}" for name, value in asked.items() if value]:
            raise JinbangError(say("init.needs-preset", options=options))
        _without_preset(folder, [source.path for source in sources], settings)
        init_from_key.look(folder, argument, trial)
        return
    contest = _from_preset(folder, settings, sources, size or [], practice, seed)
    terminal.show(say("init.made", folder=str(folder), argument=argument), "green")
    if trial:
        init_from_key.score_trial(contest, trial)


def _without_preset(folder: Path, keys: Sequence[Path], settings: dict[str, Any]) -> None:
    """A contest that exists is only looked at, and a folder that has only data/ is its own key."""
    from evaluators.contest.settings import SETTINGS_FILE
    from leaderboard.cli.init_from_key import propose

    if not keys and (folder / SETTINGS_FILE).exists():
        if options := [f"--{name.replace('_', '-')}" for name in settings]:
            raise JinbangError(say("init.only-looks", options=options))
        return
    if not keys and not (folder / "data").is_dir():
        raise JinbangError(say("init.needs-key"))
    if settings.get("profile"):
        settings = settings | {"profiles": [settings["profile"]]}
    propose(folder, keys or [folder / "data"], settings)


def _from_preset(
    folder: Path,
    settings: Mapping[str, Any],
    sources: "Sequence[DataFile]",
    sizes: Sequence[str],
    practice: int,
    seed: int | None,
) -> "Contest":
    from evaluators.contest.folder import write_contest
    from evaluators.contest.importers.new_contest import Dealing, new_contest, require_room
    from evaluators.contest.settings import spec_from

    spec = spec_from(settings)
    require_room(folder, spec)
    dealing = Dealing(_sizes(spec, sizes), practice, seed)
    contest, findings = new_contest(folder.resolve().name, spec, sources, dealing)
    write_contest(contest, folder)
    _print_items(contest)
    terminal.print_findings(findings)
    return contest


def _sources(paths: Mapping[str, _Many]) -> "list[DataFile]":
    from evaluators.contest.importers.formats import IMPORTERS
    from evaluators.contest.importers.sources import DataFile

    sources = []
    for name, written_paths in paths.items():
        for written in written_paths or ():
            task, equals, path = written.partition("=")
            if not equals or not task.replace("-", "_").isidentifier() or Path(written).exists():
                task, path = "", written
            sources.append(DataFile(Path(path).expanduser(), IMPORTERS.get(name), task or None))
    return sources


def _sizes(spec: "ContestSpec", written_sizes: Sequence[str]) -> dict[str, int]:
    """A size for one task wins over a size for all."""
    from evaluators.contest.importers.sources import task_named

    sizes: dict[str, int] = {}
    for written in sorted(written_sizes, key=lambda written: "=" in written):
        task, _, size = written.rpartition("=")
        if size != "official" and not (size.isdecimal() and len(size) < 10 and int(size)):
            raise JinbangError(say("init.bad-size", value=written))
        for name in [task_named(spec, task)] if task else spec.tasks:
            if number := spec.tasks[name].official_size if size == "official" else int(size):
                sizes[name] = number
    return sizes


def _print_items(contest: "Contest") -> None:
    boards: tuple[Board, ...] = ("all", "A", "B") if contest.has_two_boards else ("all",)
    rows = [
        [
            name,
            *(int(task.mask(board).sum()) for board in boards),
            sum(item.split == "practice" for item in task.items),
        ]
        for name, task in contest.tasks.items()
    ]
    headers = [say("cli.task"), say("init.scored"), *boards[1:], say("init.practice")]
    terminal.print_table(headers, rows, numeric=range(1, len(headers)))
