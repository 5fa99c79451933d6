"""Every API route and page handler of a site, found without a list, and called generically.

    surface = Surface(stage, "quiz", upload, team=["甲"], submission=[receipt.id])
    for endpoint in surface.endpoints:       # "GET /contests/{contest}/items", "boards.show", …
        endpoint.call(token).status          # once, with its usual arguments
        endpoint.explore(token)              # again for each value of each argument

Arguments are chosen by name, from `Surface.values`; an unknown name gets a value of its type. No
answering model is opened, and ids and tokens made during a call depend only on the calls before it.
"""

import io
import json
import random
import re
import sys
import zipfile
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache, lru_cache
from unittest.mock import patch
from urllib.parse import quote

from fastapi.routing import iter_route_contexts

from evaluators.errors import ModelUnavailable
from evaluators.messages import say
from evaluators.models.factory import open_backend
from evaluators.models.hosting import open_hosted
from leaderboard.api.app import PREFIX, build_api, routes
from leaderboard.ui.shell.visit import ClientState, Visit
from tests.support.forms import Files
from tests.support.pages import Document, Pages, replies_of, sent_files

USUAL_VALUES = {
    "board": ["A", "B"],
    "profile": ["official"],
    "form": ["csv", "xlsx", "html"],
    "reason": ["a reason"],
    "name": ["A new team"],
    "page": ["2"],
    "offset": [2],
    "limit": [100],
}
# Names that take the same values as another.
ALIASES = {"q": "search", "teams": "team", "add": "team", "id": "item", "open": "task"}
ALIASES |= {"sort": "task", "a": "submission", "beside": "submission", "b": "against"}
# Given even where they are optional, since most other arguments do nothing without them.
_ALWAYS = ("submission", "against", "a", "b", "team", "file", "form")
_BY_TYPE = {"integer": 1, "number": 1, "boolean": True, "object": {}}
_MOST_DRAWN_VALUES = 6


@dataclass(frozen=True)
class Seen:
    arguments: dict
    # For a handler: 200, or 400 when it refuses.
    status: int
    # All that came back, with archives unpacked.
    text: str


@contextmanager
def seeded_secrets(seed):
    chance = random.Random(seed)

    def token(size=32):
        return chance.randbytes(size).hex()

    with patch("secrets.token_hex", token), patch("secrets.token_urlsafe", token):
        yield


@lru_cache(maxsize=1)
def _our_modules(modules_imported):
    return [m for name, m in sys.modules.items() if name.startswith(("evaluators", "leaderboard"))]


@contextmanager
def no_models():
    def refuse(*_, **__):
        raise ModelUnavailable(say("common.file-refused"))

    with ExitStack() as patches:
        for module in _our_modules(len(sys.modules)):
            for opener in (open_backend, open_hosted):
                if vars(module).get(opener.__name__) is opener:
                    patches.enter_context(patch.object(module, opener.__name__, refuse))
        yield


def readable(content):
    """Without the time at which a workbook was saved."""
    if not zipfile.is_zipfile(io.BytesIO(content)):
        return content.decode("utf-8", "replace")
    with zipfile.ZipFile(io.BytesIO(content)) as archive:
        names = [name for name in archive.namelist() if name != "docProps/core.xml"]
        return "\n".join(f"{name}\n{readable(archive.read(name))}" for name in names)


class Surface:
    def __init__(self, stage, contest, upload=b"", pages=None, **values):
        """`upload` is sent wherever a file is asked for; `values` are lists, the usual first."""
        self.stage, self.contest = stage, contest
        self.pages = pages or Pages(stage)
        self.values = USUAL_VALUES | {"contest": [contest]} | values
        self.values.setdefault("against", self.values.get("submission", ["1"]))
        self.upload = upload
        self.calls = 0
        api = _described_api()
        self.schema = api.openapi()
        self.routes = [
            Route(self, method.upper(), PREFIX, path, operation)
            for path, operations in self.schema["paths"].items()
            for method, operation in operations.items()
        ]
        self.routes += _undocumented(self, PREFIX, iter_route_contexts(api.routes))
        self.routes += _undocumented(self, "", routes(stage.site))
        self.handlers = [Handler(self, handler) for handler in self.pages.handlers.values()]
        self.endpoints = [*self.routes, *self.handlers]

    def known(self, name):
        return self.values.get(name) or self.values.get(ALIASES.get(name), [])

    def config(self):
        """What `/config` serves, but for the app's id and the addresses of objects."""
        config = self.pages.config() | {"app_id": None, "theme": None}
        return re.sub("0x[0-9a-f]+", "", json.dumps(config, ensure_ascii=False, default=str))

    @contextmanager
    def calling(self):
        self.calls += 1
        with seeded_secrets(f"{self.contest} {self.calls}"), no_models():
            yield


class Route:
    def __init__(self, surface, method, prefix, path, operation):
        self.surface, self.method, self.url = surface, method, prefix + path
        self.name, self.reads = f"{method} {path}", method == "GET"
        self.parameters = {p["name"]: p for p in operation.get("parameters", [])}
        bodies = operation.get("requestBody", {}).get("content", {})
        self.media, self.body = next(iter(bodies.items()), (None, None))

    def usual(self):
        parameters = self.parameters.items()
        return {n: self._values(n)[0] for n, p in parameters if p.get("required") or n in _ALWAYS}

    def call(self, token, arguments=None):
        arguments = self.usual() if arguments is None else arguments
        inside = {n: quote(str(v), safe="") for n, v in arguments.items() if f"{{{n}}}" in self.url}
        query = {name: value for name, value in arguments.items() if name not in inside}
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        with self.surface.calling():
            reply = self.surface.stage.http.request(
                self.method,
                self.url.format(**inside),
                params=query,
                headers=headers,
                **self._sent(),
            )
        # An archive's length varies with the time in it.
        heads = [f"{n}: {v}" for n, v in reply.headers.items() if n != "content-length"]
        return Seen(arguments, reply.status_code, "\n".join([*heads, readable(reply.content)]))

    def explore(self, token):
        usual = self.usual()
        bare = {n: value for n, value in usual.items() if self.parameters[n].get("required")}
        varied = [usual | {n: value} for n in self.parameters for value in self._values(n)]
        seen = [self.call(token, one) for one in _distinct([usual, bare, *varied])]
        if any(one.arguments.get("board") == "B" and one.status < 300 for one in seen):
            on_b = _distinct(one | {"board": "B"} for one in varied)
            seen += [self.call(token, one) for one in on_b]
        return seen

    def _values(self, name):
        schema = self._resolved(self.parameters[name].get("schema", {}))
        return schema.get("enum") or self.surface.known(name) or [self._example(name, schema)]

    def _sent(self):
        if self.media is None:
            return {}
        body = self._example("", self.body["schema"])
        if self.media == "application/json":
            return {"json": body}
        fields = {name: str(value) for name, value in body.items() if name != "file"}
        return {"data": fields, "files": {"file": ("upload", self.surface.upload)}}

    def _example(self, name, schema):
        schema = self._resolved(schema)
        if "properties" in schema:
            wanted = {*schema.get("required", ()), *_ALWAYS, "reason"}
            return {n: self._example(n, s) for n, s in schema["properties"].items() if n in wanted}
        if schema.get("type") == "array":
            return [self._example(name, schema.get("items", {}))]
        values = schema.get("enum") or self.surface.known(name)
        return values[0] if values else _BY_TYPE.get(schema.get("type"), "1")

    def _resolved(self, schema):
        if "$ref" in schema:
            return self.surface.schema["components"]["schemas"][schema["$ref"].split("/")[-1]]
        return self._resolved(schema["anyOf"][0]) if "anyOf" in schema else schema


class Handler:
    """It learns its arguments by watching which `params` and `args` the function looks up."""

    def __init__(self, surface, handler):
        self.surface, self.handler = surface, handler
        self.name, self.reads = handler.name, handler.is_view
        self._asked, self._drawn = {}, {}

    def usual(self):
        names = [*self.surface.values, "a", "b"] if not self.reads else _ALWAYS
        return {name: str(known[0]) for name in names if (known := self.surface.known(name))}

    def call(self, token, arguments=None):
        arguments, surface = self.usual() if arguments is None else arguments, self.surface
        tokens = {surface.contest: token} if token else {}
        state = ClientState(contest=surface.contest, lang="en", tokens=tokens)
        files = sent_files({"file": Files(upload=surface.upload)})
        watched = _Watched(arguments, self._asked)
        with surface.calling(), patch.multiple(Visit, params=watched, args=watched):
            steps = replies_of(self.handler, Visit(surface.stage.site, state, files=files))
        ok, shown = True, []
        for step in steps:
            assert {"effect": "crash"} not in step.effects, f"{self.name} raised: {arguments}"
            file = step.download and [step.download.name, readable(step.download.content)]
            ok, shown = ok and step.ok, [*shown, *step.effects, *step.drawn.values(), *(file or ())]
        return Seen(arguments, 200 if ok else 400, "\n".join(map(_as_text, shown)))

    def explore(self, token):
        self._asked, self._drawn = {}, {}
        usual = self.usual()
        seen = [self.call(token, usual)]
        self._note_controls(seen[0].text)
        while True:
            varied = [usual | {n: str(v)} for n in self._asked for v in self._values(n)]
            tried = [one.arguments for one in seen]
            bare = [{}] if self._asked.keys() & usual.keys() else []
            if not (waiting := [one for one in _distinct(bare + varied) if one not in tried]):
                return seen
            seen += [self.call(token, one) for one in waiting]

    def _values(self, name):
        return self.surface.known(name) or list(self._drawn.get(name, ["1"]))[:_MOST_DRAWN_VALUES]

    def _note_controls(self, html):
        """The values that the page's own controls offer."""
        param = None
        for tag, attributes in Document(html).elements:
            param = attributes.get("data-param") if tag == "select" else param
            offered = json.loads(attributes.get("data-set", "{}"))
            offered |= {param: attributes.get("value")} if tag == "option" and param else {}
            for name, value in offered.items():
                if value:
                    self._drawn.setdefault(name, {})[value] = None


class _Watched(dict):
    def __init__(self, values, asked):
        super().__init__(values)
        self._asked = asked

    def get(self, name, default=None):
        self._asked[name] = None
        return super().get(name, default)


@cache
def _described_api():
    """Only its routes are read, and they are the same for every site."""
    return build_api(None)


def _undocumented(surface, prefix, found):
    return [
        Route(surface, method, prefix, route.path, {"parameters": parameters})
        for route in found
        if not (prefix and route.path in surface.schema["paths"])
        for parameters in [[{"name": n, "required": True} for n in route.param_convertors]]
        for method in sorted(getattr(route, "methods", None) or ())
        if method != "HEAD"
    ]


def _distinct(arguments):
    return list({json.dumps(one, sort_keys=True): one for one in arguments}.values())


def _as_text(value):
    if isinstance(value, dict):
        return "\n".join(f"{name}: {_as_text(part)}" for name, part in value.items())
    return (
        json.dumps(value.to_dict(), ensure_ascii=False) if hasattr(value, "to_dict") else str(value)
    )
