"""The back end for any OpenAI-compatible server."""

import json
from collections.abc import Callable, Coroutine, Generator, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, wait
from itertools import islice
from queue import SimpleQueue
from threading import Event
from typing import Any, TypeVar

from evaluators.models.backend import (
    ChoiceRequest,
    Completion,
    Description,
    Finish,
    OptionProbabilities,
    Piece,
    PromptTooLong,
    Request,
    RequestRefused,
)
from evaluators.models.formats import choose_format, wrap
from evaluators.models.model_spec import ModelSpec
from evaluators.models.once import Once
from evaluators.models.probabilities import from_first_tokens
from evaluators.models.server.connection import Connection
from evaluators.models.server.exchanges import Exchange, read_served_model
from evaluators.models.sources import versions_of
from evaluators.models.tokens import Tokens
from evaluators.waiting import POLL_SECONDS, next_unless

T = TypeVar("T")


class ServerBackend:
    def __init__(self, spec: ModelSpec) -> None:
        self._spec = spec
        self._format = choose_format(spec, has_chat_template=True)
        self._connection = Once(lambda: Connection(spec))
        self._tokens = Once(lambda: Tokens(spec.model_copy(update={"prompt_format": self._format})))
        self._known: Exchange | None = None

    def generate(self, requests: Sequence[Request]) -> Generator[Completion]:
        async def complete(index: int, request: Request) -> Completion:
            parts: list[str] = []
            try:
                finish = await self._reply(request, parts.append)
            except PromptTooLong:
                return Completion(index, "", "too_long")
            return Completion(index, "".join(parts), finish)

        return self._as_done(complete(index, request) for index, request in enumerate(requests))

    def stream(self, request: Request, cancel: Event | None = None) -> Generator[Piece]:
        texts: SimpleQueue[str | Future[Finish]] = SimpleQueue()
        reply = self._connection().start(self._reply(request, texts.put))
        reply.add_done_callback(texts.put)
        try:
            while isinstance(text := next_unless(texts, cancel), str):
                if text:
                    yield Piece(text)
        finally:
            reply.cancel()
        yield Piece("", "cancelled" if text is None or reply.cancelled() else reply.result())

    def option_probabilities(
        self, requests: Sequence[ChoiceRequest]
    ) -> Generator[OptionProbabilities]:
        unanswered = 0

        async def ask(index: int, request: ChoiceRequest) -> OptionProbabilities:
            nonlocal unanswered
            # A server that keeps giving no log-probabilities is not asked thousands of times.
            likeliest = await self._first_tokens(request) if unanswered < 3 else []
            if likeliest is not None:
                unanswered = 0 if likeliest else unanswered + 1
            return OptionProbabilities(index, from_first_tokens(likeliest or [], request.choices))

        return self._as_done(ask(index, request) for index, request in enumerate(requests))

    def format_prompt(self, prompt: str) -> str:
        return prompt if self._format == "chat" else wrap(prompt, self._format)

    def count_tokens(self, text: str) -> int | None:
        if not self._spec.tokenizer:
            return None
        tokens = self._tokens()
        return len(tokens.encode(tokens.format(text) if self._format == "chat" else text))

    def context_length(self) -> int | None:
        if self._spec.context_length:
            return self._spec.context_length
        return self._connection().start(self._exchange()).result().served.context_length

    def describe(self) -> Description:
        spec = self._spec
        served = self._connection().start(self._exchange()).result().served
        settings = {
            "base_url": spec.base_url,
            "served_from": served.root,
            "server": served.software,
            "thinking": spec.thinking and served.software is not None,
            "extra_body": spec.extra_body and json.dumps(spec.extra_body, ensure_ascii=False),
        }
        return Description(
            backend=spec.backend,
            model=spec.model,
            prompt_format=self._format,
            revision=spec.revision,
            settings={name: str(value) for name, value in settings.items() if value},
            versions=versions_of("openai"),
        )

    def close(self) -> None:
        if connection := self._connection.take():
            connection.close()

    async def _exchange(self) -> Exchange:
        if self._known is None:
            model = self._spec.model
            served = await self._connection().send(
                lambda client, _: read_served_model(client, model)
            )
            self._known = Exchange(self._spec, served, is_chat=self._format == "chat")
        return self._known

    async def _reply(self, request: Request, emit: Callable[[str], None]) -> Finish:
        exchange, prompt = await self._exchange(), self._text_of(request)
        return await self._connection().send(
            lambda client, tick: exchange.reply(client, tick, prompt, request.sampling, emit)
        )

    async def _first_tokens(self, request: ChoiceRequest) -> list[tuple[str, float]] | None:
        """None where the prompt is too long."""
        exchange, prompt = await self._exchange(), self._text_of(request)
        try:
            return await self._connection().send(
                lambda client, tick: exchange.first_tokens(client, tick, prompt)
            )
        except PromptTooLong:
            return None
        except RequestRefused:
            return []

    def _text_of(self, request: Request | ChoiceRequest) -> str:
        return request.prompt if request.formatted else self.format_prompt(request.prompt)

    def _as_done(self, jobs: Iterable[Coroutine[Any, Any, T]]) -> Generator[T]:
        """After a failure nothing more is sent, and what was already sent is waited for."""
        connection = self._connection()
        connection.start(self._exchange()).result()
        running: set[Future[T]] = set()
        failure: BaseException | None = None
        try:
            while True:
                free = 0 if failure else self._spec.concurrency - len(running)
                running |= {connection.start(job) for job in islice(jobs, free)}
                if not running:
                    break
                done, running = wait(running, POLL_SECONDS, FIRST_COMPLETED)
                for future in done:
                    if error := future.exception():
                        failure = failure or error
                    else:
                        yield future.result()
        finally:
            for future in running:
                future.cancel()
        if failure:
            raise failure
