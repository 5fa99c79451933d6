"""The result of scoring one file."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any

from evaluators.findings import Finding
from evaluators.items import Profile
from evaluators.messages import Language


@dataclass(frozen=True)
class TaskScore:
    score: float
    metrics: dict[str, float]
    # Some answers still wait for their marks, and count as the worst until then.
    unmarked: bool = False


@dataclass(frozen=True)
class ProfileScore:
    total: float
    signature: str
    tasks: dict[str, TaskScore]
    groups: dict[str, float] = field(default_factory=dict)

    def dump(self) -> dict[str, Any]:
        """`groups` and `unmarked` stand only where they say something."""
        return asdict(self, dict_factory=_without_idle)

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> "ProfileScore":
        tasks = {name: TaskScore(**task) for name, task in dumped["tasks"].items()}
        return cls(dumped["total"], dumped["signature"], tasks, dumped.get("groups", {}))


@dataclass(frozen=True)
class Report:
    profile: Profile
    total: float
    profiles: dict[Profile, ProfileScore]
    findings: Sequence[Finding]

    def as_dict(self, language: Language = "en") -> dict[str, Any]:
        """What `jinbang score --json` prints."""
        return {
            "profile": self.profile,
            "total": self.total,
            "profiles": {name: scores.dump() for name, scores in self.profiles.items()},
            "findings": [finding.as_dict(language) for finding in self.findings],
        }


def _without_idle(fields: list[tuple[str, Any]]) -> dict[str, Any]:
    return {name: value for name, value in fields if value or name not in ("groups", "unmarked")}
