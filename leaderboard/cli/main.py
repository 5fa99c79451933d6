"""The `jinbang` command. Each command imports what is heavy inside its own function."""

from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from leaderboard.cli import (
    about,
    backup,
    certificates,
    compare,
    convert,
    deploy,
    entering,
    export_training,
    files,
    hand_ins,
    init,
    mail,
    marks,
    pack,
    run,
    score,
    serve,
    submit,
)
from leaderboard.cli.admin import group as admin
from leaderboard.cli.terminal import console, errors_as_exits, show, words


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> Any:
        with errors_as_exits():
            return super().invoke(ctx)


app = typer.Typer(
    name="jinbang",
    cls=_Commands,
    help=words("cli.help"),
    no_args_is_help=True,
    add_completion=False,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)

app.command(help=words("serve.help"))(serve.serve)
app.command(help=words("cli.score-help"))(score.score)
app.command(help=words("cli.check-help"))(score.check)
app.command(help=words("compare.help"))(compare.compare)
app.command(help=words("entering.register-help"))(entering.register)
app.command(help=words("entering.download-help"))(entering.download)
app.command(help=words("run-help.run"))(run.run)
app.command(help=words("pack.help"))(pack.pack)
app.command(help=words("submit.help"))(submit.submit)
app.command(help=words("run-help.export-training"))(export_training.export_training)
app.command(help=words("convert.help"))(convert.convert)
app.command(help=words("init.help"))(init.init)
for commands in (about, files, hand_ins, certificates, mail, marks):
    app.add_typer(commands.app)
app.add_typer(admin.app)
app.command(help=words("deploy.help"))(deploy.deploy)
app.command(help=words("storage.backup-help"))(backup.backup)
app.command(help=words("storage.restore-help"))(backup.restore)
app.command(help=words("serve.worker-help"))(serve.worker)


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import PackageNotFoundError, version

        try:
            show(f"jinbang {version('jinbang')}")
        except PackageNotFoundError:
            show(words("cli.not-installed"))
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool,
        typer.Option(
            "--version", callback=_print_version, is_eager=True, help=words("cli.version-help")
        ),
    ] = False,
) -> None:
    pass


def main() -> None:
    console()  # Help is printed by Typer, and needs a stream that takes any character too.
    app(prog_name="jinbang")
