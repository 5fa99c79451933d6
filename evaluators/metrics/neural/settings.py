"""Which model a metric uses, and what is particular to running it."""

from pathlib import Path, PureWindowsPath
from typing import TYPE_CHECKING, Any, ClassVar, Self

from evaluators.fields import Section

if TYPE_CHECKING:
    from evaluators.metrics.neural.batches import LoadedModel


class ModelSettings(Section):
    # The type of checkpoint that `build` takes. With `takes_others`, `build_other` takes the rest.
    architecture: ClassVar[str]
    takes_others: ClassVar[bool] = False
    # The default model's on two CPU cores. It stands until a batch has been timed.
    tokens_per_second: ClassVar[int]

    model: str
    """A name on the Hugging Face Hub, or a folder relative to the contest's."""
    revision: str | None = None
    """A commit, tag or branch. The default model is pinned to a commit."""
    max_tokens: int
    """Texts are cut at this many tokens, or at the model's own limit if that is lower."""

    @property
    def public_name(self) -> str:
        """A hub name, or a local folder's name without the server's path to it."""
        path = PureWindowsPath(self.model)
        is_local = path.anchor or len(path.parts) > 2 or self.model.startswith(("~", "."))
        return path.name if is_local else self.model

    @property
    def weights_file(self) -> Path | None:
        """To load over the model, for settings that have `weights`."""
        weights = getattr(self, "weights", None)
        return Path(weights).expanduser() if weights else None

    def under(self, folder: Path) -> Self:
        """Local models and weights are named relative to the contest's folder."""
        paths = {"model": str(folder / self.model)} if (folder / self.model).is_dir() else {}
        if weights := getattr(self, "weights", None):
            paths["weights"] = str(folder / weights)
        return self.model_copy(update=paths)

    def without_paths(self) -> Self:
        dropped = {"weights": None} if self.weights_file else {}
        return self.model_copy(update={"model": self.public_name, **dropped})

    def identity(self, model: str) -> str:
        """For signatures and cache keys. `model` is its name and exact revision."""
        raise NotImplementedError

    def tokens_in(self, text: str) -> int:
        """Roughly, without a tokenizer."""
        return len(text)

    def work_of(self, pair: tuple[str, str]) -> int:
        return sum(min(self.tokens_in(t[: self.max_tokens]) + 2, self.max_tokens) for t in pair)

    def build(
        self, config: Any, weights: Any, tokenizer: Any, cache: Any, identity: str
    ) -> "LoadedModel":
        """Imports torch. Raises ModelUnavailable if the checkpoint cannot serve the settings."""
        raise NotImplementedError

    def build_other(
        self, config: Any, weights: Any, library_tokenizer: Any, cache: Any, identity: str
    ) -> "LoadedModel":
        raise NotImplementedError
