"""Groups of tasks, which may nest, and whose scores add up to the total."""

from collections.abc import Collection, Mapping
from typing import Literal

from pydantic import Field

from evaluators.fields import Section, Text, Weight, refuse

# mean: each member counts by its weight. points: by its weight times its items' points.
Total = Literal["mean", "points"]


class GroupSpec(Section):
    title: Text | None = None
    """What the pages call the group. The default is its name."""
    weight: Weight = 1.0
    """Its weight among the tasks and groups beside it. With 0, it is shown but does not rank."""
    total: Total = "mean"
    """How the scores of its own members add up, as for the contest's `total`."""
    of: tuple[str, ...] = Field(min_length=1)
    """The tasks and other groups in it. Each can be in only one group."""


def parents_in(groups: Mapping[str, GroupSpec], tasks: Collection[str]) -> dict[str, str]:
    """The group that each member is in. Raises InvalidSetting unless they form a tree."""
    parents: dict[str, str] = {}
    for name, group in groups.items():
        for member in group.of:
            if member not in tasks and member not in groups:
                allowed = [*tasks, *(other for other in groups if other != name)]
                refuse(f"groups.{name}.of", "settings.not-allowed", value=member, allowed=allowed)
            if member in parents:
                values = {"member": member, "other": parents[member]}
                refuse(f"groups.{name}.of", "settings.two-groups", **values)
            parents[member] = name
    for name in groups:
        above = name
        for _ in groups:
            above = parents.get(above, "")
            if above == name:
                refuse(f"groups.{name}.of", "settings.group-in-itself")
    return parents
