"""A loopback server that speaks OpenAI's protocol and misbehaves on cue, as a real one will not."""

import json
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

from evaluators.models.model_spec import ModelSpec


class Exchange(BaseHTTPRequestHandler):
    """One request. A script reads `body` and `prompt`, and answers with the methods below."""

    def do_GET(self):
        self.json({"object": "list", "data": self.server.cards})

    def do_POST(self):
        self.body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        self.is_chat = "messages" in self.body
        self.prompt = self.body["messages"][0]["content"] if self.is_chat else self.body["prompt"]
        self.streaming = False
        self.server.seen.append(self)
        with suppress(OSError):
            self.server.script(self)

    def json(self, body, status=200, **headers):
        self.send_response(status)
        self.send_header("Content-Type", "application/json")
        for name, value in headers.items():
            self.send_header(name.replace("_", "-"), value)
        self.end_headers()
        self.wfile.write(json.dumps(body).encode())

    def line(self, text):
        if not self.streaming:
            self.streaming = True
            self.send_response(200)
            self.send_header("Content-Type", "text/event-stream")
            self.end_headers()
        self.wfile.write(f"{text}\n\n".encode())

    def say(self, text="", finish=None):
        choice = {"delta": {"content": text}} if self.is_chat else {"text": text}
        self.line("data: " + json.dumps({"choices": [choice | {"finish_reason": finish}]}))

    def stall(self, keep_alive=True):
        while not self.server.closing.wait(0.02):
            if keep_alive:
                self.line(": ping")

    def log_message(self, *_):
        pass


class ScriptedServer(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Exchange)
        self.script = lambda exchange: exchange.say(exchange.prompt.upper(), "stop")
        self.cards, self.seen, self.closing = [], [], Event()
        Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()

    def spec(self, **settings):
        url = f"http://127.0.0.1:{self.server_port}/v1"
        return ModelSpec(**{"model": "m", "backend": "openai", "base_url": url} | settings)

    def __exit__(self, *_):
        self.closing.set()
        self.shutdown()
        self.server_close()
