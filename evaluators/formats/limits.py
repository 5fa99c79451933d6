"""How large a file may be before it is refused."""

from pydantic import BaseModel, ConfigDict, Field, PositiveInt

MEGABYTE = 1024 * 1024
# As many as a worksheet holds.
MOST_ROWS = 1_048_576


class Limits(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    upload_mb: float = Field(default=100, gt=0, le=1_000_000)
    unpacked_mb: float = Field(default=500, gt=0, le=1_000_000)
    members: PositiveInt = 1_000
    # Deeper than this, Python's own parsers run out of stack.
    nesting: int = Field(default=32, ge=2, le=150)
    answer_chars: PositiveInt = 100_000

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
