"""Making a Space on hardware that its owner's plan allows."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from http import HTTPStatus
from typing import Any

from evaluators.errors import JinbangError
from evaluators.messages import Message, say
from leaderboard.deploy.space_file import SpaceFile

CPU, ZERO_GPU = "cpu-basic", "zero-a10g"

Tell = Callable[[Message], None]


class NotInPlan(JinbangError):
    pass


def create_space(api: Any, space_id: str, space: SpaceFile, tell: Tell) -> str:
    """Returns its hardware. If none is named, a free account gets the one kind that it may have."""

    def create(hardware: str) -> str:
        with _paying_for(hardware):
            api.create_repo(
                space_id,
                repo_type="space",
                private=space.private,
                exist_ok=True,
                space_sdk=space.card.sdk,
                space_hardware=hardware,
            )
        return hardware

    if space.hardware:
        return create(space.hardware)
    with suppress(NotInPlan):
        return create(CPU)
    tell(say("deploy.free-account"))
    return create(ZERO_GPU)


def match_hardware(api: Any, space_id: str, space: SpaceFile) -> str:
    """Returns its hardware. If none is named, the Space keeps what it has."""
    present = api.get_space_runtime(space_id).requested_hardware
    if space.hardware and space.hardware != present:
        with _paying_for(space.hardware):
            api.request_space_hardware(space_id, space.hardware)
    return str(space.hardware or present)


def status_of(failure: BaseException | None) -> int | None:
    """Of the Hub's reply that lies behind a failure."""
    if failure is None:
        return None
    response = getattr(failure, "response", None)
    return status_of(failure.__cause__) if response is None else int(response.status_code)


@contextmanager
def _paying_for(hardware: str) -> Iterator[None]:
    try:
        yield
    except Exception as failure:
        if status_of(failure) != HTTPStatus.PAYMENT_REQUIRED:
            raise
        reason = getattr(failure, "server_message", None) or str(failure)
        if hardware == ZERO_GPU:
            raise NotInPlan(say("deploy.no-zero-gpu", reason=reason)) from None
        raise NotInPlan(say("deploy.needs-plan", hardware=hardware, reason=reason)) from None
