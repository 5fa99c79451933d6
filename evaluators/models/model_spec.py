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
    """A name on the Hugging Face Hub or a folder. For a server, it is the name that it serves."""
    backend: BackendName = "transformers"
    """What runs the model. `openai` is for any server with that API. See docs/models.md."""
    label: str | None = None
    """What visitors are shown in place of the model's name."""
    prompt_format: PromptFormat = "auto"
    """How a prompt is wrapped. `auto` takes ChatGLM2's format for that model, and otherwise the
    chat template if there is one."""
    revision: str | None = None
    """A branch, tag or commit. For a server it is only recorded."""
    tokenizer: str | None = None
    """A tokenizer that differs from the model's. For a server, naming one gives token counts."""
    trust_remote_code: bool = False
    """Whether to run Python code from the model's repository."""
    context_length: Count | None = None
    """A limit on tokens that is lower than the model's own."""
    thinking: bool = False
    """Whether a chat template that offers a reasoning block opens one."""

    adapter: str | None = None
    """For a local model, a LoRA adapter's folder or Hub name."""
    device: str = Field(default="auto", pattern=r"^(auto|cpu|mps|cuda(:\d+)?)$")
    """With transformers: `auto`, `cpu`, `mps`, `cuda` or `cuda:N`."""
    dtype: DType = "auto"
    """The type of a local model's weights. With transformers, `auto` is float32 on a CPU, and
    otherwise the type that the model was saved in."""
    batch_size: Count = 8
    """With transformers, the most prompts in a batch."""
    tensor_parallel_size: Count = 1
    """With vLLM, the number of GPUs that share the model."""
    gpu_memory_utilization: float = Field(default=0.9, gt=0, le=1)
    """With vLLM, the share of GPU memory that it may use."""

    base_url: str | None = None
    """The server's address, such as `http://127.0.0.1:8000/v1`. The `openai` back end requires
    it."""
    api_key_env: str | None = Field(default=None, pattern=r"^[A-Z_][A-Z0-9_]*$")
    """The name of the environment variable that holds the server's key."""
    concurrency: Count = 8
    """The most requests to a server at one time."""
    timeout: float = Field(default=120, gt=0, allow_inf_nan=False)
    """The seconds that a server may go without sending any of a reply."""
    retries: int = Field(default=4, ge=0)
    """How many times a failed request to a server is sent again."""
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
