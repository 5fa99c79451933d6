"""A model as an organiser lists it in YAML or a command line names it."""

from typing import Annotated, Literal, Self
from urllib.parse import urlsplit

from pydantic import BaseModel, ConfigDict, Field, JsonValue, field_validator, model_validator

from evaluators.messages import say, terminal_language

BackendName = Literal["transformers", "openai", "vllm"]
PromptFormat = Literal["auto", "chat", "none", "human-assistant", "chatglm2"]
DType = Literal["auto", "float32", "float16", "bfloat16"]
Count = Annotated[int, Field(ge=1)]

DEFAULT_MODEL = "Qwen/Qwen3-0.6B"


class ModelSpec(BaseModel):
    """It names the variable that holds an API key, never the key, so it is safe to record."""

    # A key pasted in the wrong field must not come back in the error.
    model_config = ConfigDict(extra="forbid", frozen=True, hide_input_in_errors=True)

    model: str = Field(min_length=1)
    """A Hub name or a folder; for a server, the name that it serves."""
    backend: BackendName = "transformers"
    label: str | None = None
    prompt_format: PromptFormat = "auto"
    """`auto` is ChatGLM2's for that model, else the chat template if there is one, else none."""
    revision: str | None = None
    tokenizer: str | None = None
    """Where it differs from the model's. For a server, naming one gives token counts."""
    trust_remote_code: bool = False
    context_length: Count | None = None
    thinking: bool = False
    """Whether a chat template that offers a reasoning block opens one."""

    adapter: str | None = None
    device: str = Field(default="auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")
    dtype: DType = "auto"
    batch_size: Count = 8
    tensor_parallel_size: Count = 1
    gpu_memory_utilization: float = Field(default=0.9, gt=0, le=1)

    base_url: str | None = None
    """Required by the `openai` back end, such as http://127.0.0.1:8000/v1."""
    api_key_env: str | None = Field(default=None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    concurrency: Count = 8
    timeout: float = Field(default=120, gt=0, allow_inf_nan=False)
    """Seconds that a server may go without sending any of a reply."""
    retries: int = Field(default=4, ge=0)
    extra_body: dict[str, JsonValue] = {}
    """More fields for each request, where a server needs them. Null leaves a field out."""

    @property
    def title(self) -> str:
        """What a visitor is shown."""
        return self.label or self.model

    @field_validator("base_url")
    @classmethod
    def _plain_url(cls, url: str | None) -> str | None:
        if url is None:
            return None
        parts = urlsplit(url)
        if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
            raise _refusal("models.bad-url")
        if "@" in parts.netloc or parts.query or parts.fragment:
            raise _refusal("models.secret-in-url")
        return url.rstrip("/")

    @model_validator(mode="after")
    def _fits_backend(self) -> Self:
        if self.backend == "openai" and not self.base_url:
            raise _refusal("models.needs-url")
        if self.backend == "openai" and self.adapter:
            raise _refusal("models.adapter-on-server")
        if self.backend != "openai" and self.base_url:
            raise _refusal("models.url-needs-openai")
        return self


def _refusal(key: str) -> ValueError:
    return ValueError(say(key).render(terminal_language()))
