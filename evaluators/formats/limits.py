"""How large a file may be before it is refused."""

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

MEGABYTE = 1024 * 1024
# As many as a worksheet holds.
MOST_ROWS = 1_048_576


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    upload_mb: float = Field(default=100, gt=0, le=1_000_000)
    """The size of the uploaded file, where 1 MB is 2²⁰ bytes. A larger one gets `too-large`."""
    unpacked_mb: float = Field(default=500, gt=0, le=1_000_000)
    """The size of a zip's contents, with any spreadsheets counted at their own unpacked size. A
    larger one gets `unpacks-too-large`."""
    members: PositiveInt = 1_000
    """The number of files and folders in a zip. More get `too-many-members`."""
    # Deeper than this, Python's own parsers run out of stack.
    nesting: int = Field(default=32, ge=2, le=150)
    """The levels of JSON, or of folders in a zip. More get `too-deep`."""
    answer_chars: PositiveInt = 100_000
    """The characters in one answer. A longer one gets `answer-too-long`."""

    @property
    def upload_bytes(self) -> int:
        return int(self.upload_mb * MEGABYTE)

    @property
    def unpacked_bytes(self) -> int:
        return int(self.unpacked_mb * MEGABYTE)

    @property
    def row_chars(self) -> int:
        """The framework repeats an answer several times in its row, perhaps as `\\uXXXX`."""
        return max(4_000_000, 40 * self.answer_chars)
