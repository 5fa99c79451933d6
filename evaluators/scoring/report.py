"""The result of scoring one file."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from evaluators.findings import Finding
from evaluators.items import Profile
from evaluators.messages import Language


@dataclass(frozen=True)
class TaskScore:
    score: float
    metrics: dict[str, float]


@dataclass(frozen=True)
class ProfileScore:
    total: float
    signature: str
    tasks: dict[str, TaskScore]

    @classmethod
    def load(cls, dumped: Mapping[str, Any]) -> "ProfileScore":
        tasks = {name: TaskScore(**task) for name, task in dumped["tasks"].items()}
        return cls(dumped["total"], dumped["signature"], tasks)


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
            "profiles": {name: asdict(scores) for name, scores in self.profiles.items()},
            "findings": [finding.as_dict(language) for finding in self.findings],
        }
