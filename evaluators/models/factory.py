"""The back end that a spec names. Each is imported only when it is asked for."""

from evaluators.models.backend import Backend
from evaluators.models.model_spec import ModelSpec


def open_backend(spec: ModelSpec) -> Backend:
    """A back end in this process. It loads or connects on first use; `close` it when done."""
    if spec.backend == "openai":
        from evaluators.models.server.backend import ServerBackend

        return ServerBackend(spec)
    if spec.backend == "vllm":
        from evaluators.models.vllm_backend import VllmBackend

        return VllmBackend(spec)
    from evaluators.models.local.backend import TransformersBackend

    return TransformersBackend(spec)
