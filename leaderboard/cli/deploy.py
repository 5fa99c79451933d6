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
    hardware: Annotated[
        str | None, typer.Option(metavar="NAME", help=words("deploy.hardware-help"))
    ] = None,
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
    space = space.model_copy(update={"hardware": hardware or space.hardware})
    if warning := mail_warning(space, given_secrets(space)):
        tell(warning)
    private_files = bucket_files(space, settings.parent, contests or [])
    build_space(space, out, with_demo=not contests)
    tell(say("deploy.built", folder=str(out)))
    (_rehearse if dry_run else _send)(Deployment(space_id, space, out, private_files))


def _rehearse(plan: "Deployment") -> None:
    from leaderboard.deploy import hub
    from leaderboard.deploy.hardware import ZERO_GPU
    from leaderboard.deploy.rehearsal import RecordingHub

    api, needed = RecordingHub(), (hub.BUCKET_TOKEN, *plan.space.secrets)
    hub.set_up(api, plan, dict.fromkeys(needed, ""), tell)
    hub.upload_code(api, plan)
    for call in api.calls:
        show(call)
    if not plan.space.hardware:
        tell(say("deploy.hardware-by-plan"))
    elif plan.space.hardware != ZERO_GPU:
        tell(say("deploy.paid-hardware", hardware=plan.space.hardware))
    if lacking := [name for name in needed if name not in hub.given_secrets(plan.space)]:
        tell(say("deploy.secrets-needed", names=lacking))


def _send(plan: "Deployment") -> None:
    from huggingface_hub import HfApi

    from leaderboard.cli.spaces import address_of
    from leaderboard.deploy import hub
    from leaderboard.deploy.hardware import status_of

    api = HfApi()
    try:
        if token := hub.set_up(api, plan, hub.given_secrets(plan.space), tell):
            show(say("serve.organiser-token", token=token))
        tell(say("deploy.waiting"))
        hub.upload_code(api, plan)
        space = api.space_info(plan.space_id)
    except JinbangError:
        raise
    except Exception as failure:
        # The client raises its own errors, its HTTP library's and its uploader's.
        if status_of(failure) in (401, 403):
            raise JinbangError(say("deploy.not-allowed", reason=str(failure))) from None
        raise JinbangError(say("deploy.hub-failed", reason=str(failure))) from None
    address, page = (
        space.host or address_of(plan.space_id),
        f"{api.endpoint}/spaces/{plan.space_id}",
    )
    show(say("deploy.running", address=address, page=page))
    if space.private:
        show(say("deploy.private"))
