"""Joining groups that overlap."""

from collections.abc import Collection, Iterable


def connected(groups: Iterable[Collection[int]]) -> list[set[int]]:
    """Groups that have a member in common become one."""
    homes: dict[int, set[int]] = {}
    for group in groups:
        found = [homes.setdefault(member, {member}) for member in group]
        largest = max(found, key=len)
        for other in found:
            if other is not largest:
                largest |= other
                homes.update(dict.fromkeys(other, largest))
    return list({id(home): home for home in homes.values()}.values())
