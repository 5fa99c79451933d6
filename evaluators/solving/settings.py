"""How a run asks its questions."""

from pathlib import Path
from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, NonNegativeInt, PositiveInt

from evaluators.solving.prompts import Frame

ChoiceMethod = Literal["auto", "probability", "text"]


class RunSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    tasks: tuple[str, ...] = ()
    limit: float | None = Field(default=None, gt=0)
    shots: NonNegativeInt = 0
    examples: Path | None = None
    notes: Path | None = None
    passages: PositiveInt = 3
    instruction: str | None = None
    frame: Frame = "none"
    """Put around the prompt before the model's own format, as the framework does for an API."""
    choices: ChoiceMethod = "auto"
    """`auto` takes probabilities where the back end gives them, and otherwise reads the text."""
    max_tokens: PositiveInt | None = None
    temperature: float = Field(default=0, ge=0, le=2)
    top_p: float = Field(default=1, gt=0, le=1)
    seed: int = Field(default=0, ge=0, lt=2**31)
    restart: bool = False
