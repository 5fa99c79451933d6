"""Which models the two model metrics use."""

from pathlib import PureWindowsPath

from pydantic import BaseModel, ConfigDict, Field, PositiveInt


class _ModelSettings(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    model: str
    revision: str | None = None

    @property
    def public_name(self) -> str:
        """A hub name, or a local folder's name without the server's path to it."""
        path = PureWindowsPath(self.model)
        is_local = path.anchor or len(path.parts) > 2 or self.model.startswith(("~", "."))
        return path.name if is_local else self.model


class BertScoreSettings(_ModelSettings):
    model: str = "google-bert/bert-base-multilingual-cased"
    layer: PositiveInt = 9
    max_tokens: int = Field(default=512, ge=3)


class BartScoreSettings(_ModelSettings):
    model: str = "facebook/bart-large-cnn"
    weights: str | None = None
    max_tokens: int = Field(default=1024, ge=3)


ModelSettings = BertScoreSettings | BartScoreSettings
