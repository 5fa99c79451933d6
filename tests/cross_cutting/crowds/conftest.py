from tests.support.crowds import handlers, hold, http, prompt_refusals  # noqa: F401
