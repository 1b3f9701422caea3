"""A scripted stand-in for an OpenAI-compatible server, and what the tests of `prompt` share."""

import contextlib
import json
import os
import re
import threading
import time
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from support import PATIENCE_SECONDS, ProgramTest

STRING_OR_COMMENT = re.compile(r'("(?:\\.|[^"\\])*")|//[^\n]*')


@dataclass
class Reply:
    body: object = ""
    status: int = 200
    headers: dict = field(default_factory=dict)
    missing_bytes: int = 0  # promised, and never sent
    hangs: bool = False


@dataclass
class Request:
    path: str
    headers: object
    body: dict
    time: float

    @property
    def last_message(self):
        return self.body["messages"][-1]["content"]


def completion(content, finish="stop", **message):
    text = json.dumps(content) if isinstance(content, dict) else content
    message = {"role": "assistant", "content": text, **message}
    return Reply({"choices": [{"message": message, "finish_reason": finish}]})


def failure(status, message, code=None, **headers):
    return Reply({"error": {"message": message, "code": code}}, status, headers)


def part(words, plain):
    return {"words": words, "plain": plain}


def parts(*listed):
    """A model's answer; by default one that finds a forest in the word "frumious"."""
    return {"parts": list(listed) or [part("frumious", "mostly forest")]}


class Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers.get("Content-Length", 0))) or "{}")
        reply = self.server.answer(Request(self.path, self.headers, body, time.monotonic()))
        if reply.hangs:
            self.server.closing.wait(PATIENCE_SECONDS)
            return
        data = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for name, value in reply.headers.items():
            self.send_header(name.replace("_", "-"), str(value))
        self.send_header("Content-Length", str(len(data) + reply.missing_bytes))
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            self.wfile.write(data)

    # A proxy is asked to CONNECT, and its request has the host and port for a path.
    do_GET = do_CONNECT = do_POST

    def log_message(self, *_):
        pass


class StandIn(ThreadingHTTPServer):
    """Gives its replies in turn, and the last from then on. A function is given the request."""

    def __init__(self, replies, context=None):
        super().__init__(("127.0.0.1", 0), Handler)
        if context:
            self.socket = context.wrap_socket(self.socket, server_side=True)
        self.replies = replies
        self.requests = []
        self.closing = threading.Event()
        self.url = f"http://127.0.0.1:{self.server_port}"
        threading.Thread(target=self.serve_forever, args=[0.005], daemon=True).start()

    def answer(self, request):
        reply = self.replies[min(len(self.requests), len(self.replies) - 1)]
        self.requests.append(request)
        return reply(request) if callable(reply) else reply

    def close(self):
        self.closing.set()
        self.shutdown()
        self.server_close()


def offline_environment(**variables):
    """Leaves out whatever could send a request to a real server."""
    kept = {
        name: value
        for name, value in os.environ.items()
        if not name.startswith("OPENAI_") and not name.lower().endswith("_proxy")
    }
    return {**kept, **variables}


class PromptTest(ProgramTest):
    def farwold(self, *arguments, variables=None, **settings):
        return super().farwold(*arguments, env=offline_environment(**variables or {}), **settings)

    def serve(self, *replies, context=None):
        server = StandIn(replies, context)
        self.addCleanup(server.close)
        return server

    def prompt(self, request, *arguments, **settings):
        """Writes world.json, and returns the report."""
        force = ["--force"] if "world.json" in self.files() else []
        command = ["prompt", request, "-o", "world.json", *force, "--json", *arguments]
        return json.loads(self.farwold(*command, **settings).stdout)

    def written(self, name="world.json"):
        """Parses a recipe that has only line comments."""
        text = self.read(name).decode()
        return json.loads(STRING_OR_COMMENT.sub(lambda found: found[1] or "", text))

    def measure(self, name="world.json"):
        """Returns `stats` of a wide area, on a seed that `prompt` does not tune on."""
        area = ["--area", "0,0,300000,300000", "--step", 3001, "--approximate"]
        stats = self.json("stats", name, "--seed", 1001, *area)
        return {**stats, "biomes": {each["name"]: each["share"] for each in stats["biomes"]}}
