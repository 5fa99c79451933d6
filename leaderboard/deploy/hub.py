"""The Hub calls that make or update a Space and its private bucket."""

import os
from collections.abc import Mapping
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import Any

from evaluators.errors import JinbangError
from evaluators.messages import say
from leaderboard.deploy.building import PACKAGES
from leaderboard.deploy.hardware import ZERO_GPU, Tell, create_space, match_hardware, status_of
from leaderboard.deploy.space_file import SpaceFile
from leaderboard.service.access import new_token
from leaderboard.store.bucket import HUB_PREFIX, HubBucket

ORGANISER_TOKEN, BUCKET_TOKEN = "JINBANG_ADMIN_TOKEN", "JINBANG_BUCKET_TOKEN"

_BUILD_SECONDS = 30 * 60


@dataclass(frozen=True)
class Deployment:
    space_id: str
    space: SpaceFile
    folder: Path
    private_files: Mapping[str, Path]

    @property
    def bucket_id(self) -> str:
        return self.space.bucket or f"{self.space_id}-data"


def given_secrets(space: SpaceFile) -> dict[str, str]:
    names = (BUCKET_TOKEN, ORGANISER_TOKEN, *space.secrets)
    return {name: value for name in names if (value := os.environ.get(name, "").strip())}


def set_up(api: Any, plan: Deployment, secrets: Mapping[str, str], tell: Tell) -> str | None:
    """Returns the organiser's token if one had to be made. Secrets that the Space has are kept."""
    space_id, space = plan.space_id, plan.space
    exists = api.repo_exists(space_id, repo_type="space")
    held = {*secrets, *(api.get_space_secrets(space_id) if exists else ())}
    if lacking := [name for name in (BUCKET_TOKEN, *space.secrets) if name not in held]:
        raise JinbangError(say("deploy.secrets-needed", names=lacking))
    _refuse_public_bucket(api, plan)
    # Before the bucket, so that an account which may have no Space is left with nothing.
    hardware = _match_settings(api, plan) if exists else create_space(api, space_id, space, tell)
    if hardware == ZERO_GPU:
        tell(say("deploy.zero-gpu"))
    _fill_bucket(api, plan)
    for name, value in {**space.variables, "JINBANG_BUCKET": HUB_PREFIX + plan.bucket_id}.items():
        api.add_space_variable(space_id, name, str(value))
    for name, value in secrets.items():
        api.add_space_secret(space_id, name, value=value)
    if ORGANISER_TOKEN in held:
        return None
    token = new_token()
    api.add_space_secret(space_id, ORGANISER_TOKEN, value=token)
    return token


def upload_code(api: Any, plan: Deployment) -> None:
    """After `set_up`: a Space that started without its bucket would keep nothing."""
    api.upload_folder(
        repo_id=plan.space_id,
        repo_type="space",
        folder_path=plan.folder,
        commit_message="Deploy Jinbang",
        delete_patterns=[f"{package}/*" for package in PACKAGES],
    )
    # Unchanged code starts no build, and the Space must still read its new files and settings.
    api.restart_space(plan.space_id)
    runtime = api.wait_for_space(plan.space_id, timeout=_BUILD_SECONDS, poll_interval=5)
    if runtime.stage != "RUNNING":
        raise JinbangError(say("deploy.not-running", space=plan.space_id, stage=runtime.stage))


def _refuse_public_bucket(api: Any, plan: Deployment) -> None:
    try:
        HubBucket(plan.bucket_id, api).require_private()
    except OSError as failure:
        if status_of(failure) != HTTPStatus.NOT_FOUND:
            raise


def _fill_bucket(api: Any, plan: Deployment) -> None:
    api.create_bucket(plan.bucket_id, private=True, exist_ok=True)
    bucket = HubBucket(plan.bucket_id, api)
    bucket.require_private()
    bucket.put(plan.private_files)
    contests = {
        "/".join(name.split("/")[:3]) for name in plan.private_files if "/contests/" in name
    }
    for folder in sorted(contests):
        bucket.delete([name for name in bucket.names(folder) if name not in plan.private_files])


def _match_settings(api: Any, plan: Deployment) -> str:
    """Returns its hardware. A Space that was made private on the Hub is never made public."""
    if plan.space.private:
        api.update_repo_settings(plan.space_id, repo_type="space", private=True)
    return match_hardware(api, plan.space_id, plan.space)
