import pytest

from leaderboard.service import streams
from tests.support.offers import open_two_phases


@pytest.fixture
def quiz(stage, monkeypatch):
    """Its files are stored in parts of 1,000 bytes."""
    monkeypatch.setattr(streams, "PART_BYTES", 1_000)
    open_two_phases(stage, registration={"agreement": "For research only."})
    stage.team("quiz", "Owls", accepts_agreement=True)
    stage.team("quiz", "Wrens")
    return stage
