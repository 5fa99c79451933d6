"""`jinbang deploy`."""

import re
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.cli.serve import Contests
from leaderboard.cli.terminal import require_file, show, tell, words

if TYPE_CHECKING:
    from leaderboard.deploy.hub import Deployment

_SPACE_ID = re.compile(r"\w[\w.-]*/\w[\w.-]*", re.ASCII)


def deploy(
    space_id: Annotated[str, typer.Argument(metavar="OWNER/SPACE")],
    contests: Contests = None,
    settings: Annotated[
        Path | None, typer.Option(metavar="FILE", help=words("deploy.settings-help"))
    ] = None,
    out: Annotated[Path, typer.Option(help=words("deploy.out-help"))] = Path("build/space"),
    dry_run: Annotated[bool, typer.Option("--dry-run", help=words("deploy.dry-run-help"))] = False,
) -> None:
    from leaderboard.deploy.building import bucket_files, build_space, project_file
    from leaderboard.deploy.hub import Deployment, given_secrets
    from leaderboard.deploy.mail_check import mail_warning
    from leaderboard.deploy.space_file import load_space_file

    if not _SPACE_ID.fullmatch(space_id):
        raise JinbangError(say("deploy.bad-name", name=space_id))
    here = Path("space.yaml")
    settings = settings or (here if here.exists() else project_file(here.name))
    require_file(settings)
    space = load_space_file(settings)
    if warning := mail_warning(space, given_secrets(space)):
        tell(warning)
    private_files = bucket_files(space, settings.parent, contests or [])
    build_space(space, out, with_demo=not contests)
    tell(say("deploy.built", folder=str(out)))
    (_rehearse if dry_run else _send)(Deployment(space_id, space, out, private_files))


def _rehearse(plan: "Deployment") -> None:
    from leaderboard.deploy import hub
    from leaderboard.deploy.rehearsal import RecordingHub

    api, needed = RecordingHub(), (hub.BUCKET_TOKEN, *plan.space.secrets)
    hub.set_up(api, plan, dict.fromkeys(needed, ""))
    hub.upload_code(api, plan)
    for call in api.calls:
        show(call)
    if lacking := [name for name in needed if name not in hub.given_secrets(plan.space)]:
        tell(say("deploy.secrets-needed", names=lacking))


def _send(plan: "Deployment") -> None:
    from huggingface_hub import HfApi

    from leaderboard.deploy import hub

    api = HfApi()
    try:
        if token := hub.set_up(api, plan, hub.given_secrets(plan.space)):
            show(say("serve.organiser-token", token=token))
        tell(say("deploy.waiting"))
        hub.upload_code(api, plan)
    except JinbangError:
        raise
    except Exception as failure:
        # The client raises its own errors, its HTTP library's and its uploader's.
        raise JinbangError(say("deploy.hub-failed", reason=str(failure))) from None
    show(say("deploy.running", address=f"{api.endpoint}/spaces/{plan.space_id}"))
