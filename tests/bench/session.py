"""A language server on real pipes, and the clock around it.

Messages are encoded before the clock starts, and a reply is stamped when it is read, before it is decoded.
"""

import json
import os
import re
import select
import subprocess
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from time import perf_counter, sleep

BINARY = os.environ["KAFKA_CONFIG_LSP"]
PATIENCE_MS = 120_000
HEADER = re.compile(rb"Content-Length: (\d+)\r\n(?:[^\r]+\r\n)*\r\n")
CAPABILITIES = {
    "workspace": {"configuration": True, "workspaceEdit": {"documentChanges": True}},
    "textDocument": {
        "publishDiagnostics": {"relatedInformation": True, "versionSupport": True, "codeDescriptionSupport": True},
        "hover": {"contentFormat": ["markdown"]},
        "completion": {"completionItem": {"documentationFormat": ["markdown"]}},
        "codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}},
        "inlayHint": {},
    },
}


@dataclass
class Server:
    command: list[str]
    # Answers to workspace/configuration, by section.
    settings: dict = field(default_factory=dict)


OURS = Server([BINARY, "server"])


def frame(**message):
    body = json.dumps({"jsonrpc": "2.0", **message}).encode()
    return b"Content-Length: %d\r\n\r\n%s" % (len(body), body)


class Session:
    def __init__(self, server):
        self.settings = server.settings
        self.pending = b""
        self.messages = deque()
        self.diagnostics = {}
        self.last_id = 0
        self.started = perf_counter()
        self.process = subprocess.Popen(server.command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        self.readable = select.poll()
        self.readable.register(self.process.stdout, select.POLLIN)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.communicate()

    def initialize(self, root):
        folders = [{"uri": root.as_uri(), "name": root.name}]
        params = {"processId": os.getpid(), "rootUri": root.as_uri(), "workspaceFolders": folders}
        self.request("initialize", {**params, "capabilities": CAPABILITIES})
        self.send(frame(method="initialized", params={}))

    def send(self, data):
        """Returns the time just before the write."""
        sent = perf_counter()
        while data:
            data = data[self.process.stdin.write(data) :]
        return sent

    def receive(self):
        """The next message, and when it arrived."""
        while not self.messages:
            if not self.readable.poll(PATIENCE_MS):
                raise TimeoutError(f"{self.process.args[0]} did not send what the benchmark waits for")
            chunk = self.process.stdout.read(65536)
            arrived = perf_counter()
            if not chunk:
                raise EOFError(f"{self.process.args[0]} closed its output")
            self.pending += chunk
            while (header := HEADER.match(self.pending)) and len(self.pending) >= header.end() + int(header[1]):
                end = header.end() + int(header[1])
                self.messages.append((self.pending[header.end() : end], arrived))
                self.pending = self.pending[end:]
        body, arrived = self.messages.popleft()
        return json.loads(body), arrived

    def wait_for(self, wanted):
        """The first message that is `wanted`, and when it arrived. Answers the server's own requests meanwhile."""
        while True:
            message, arrived = self.receive()
            if "method" in message and "id" in message:
                asked = message["params"]["items"] if message["method"] == "workspace/configuration" else None
                result = asked and [self.settings.get(item.get("section"), {}) for item in asked]
                self.send(frame(id=message["id"], result=result))
                continue
            if message.get("method") == "textDocument/publishDiagnostics":
                self.diagnostics[message["params"]["uri"]] = message["params"]["diagnostics"]
            if wanted(message):
                return message, arrived

    def request(self, method, params, after=b""):
        """Sends `after` and the request in one write. Returns the seconds to the reply, and its result."""
        self.last_id += 1
        sent = self.send(after + frame(id=self.last_id, method=method, params=params))
        reply, arrived = self.wait_for(lambda message: message.get("id") == self.last_id)
        assert reply.get("result"), f"{method} gave nothing, so there is nothing to time: {reply}"
        return arrived - sent, reply["result"]

    def memory(self, kind):
        """Bytes: VmHWM is the peak resident size, VmRSS the present one."""
        return int(re.search(rf"{kind}:\s*(\d+)", Path(f"/proc/{self.process.pid}/status").read_text())[1]) * 1024

    def cpu_used_in(self, seconds):
        """CPU seconds, from the scheduler's count for each thread, as the process's own is rounded to 10 ms."""

        def by_thread():
            counts = {}
            for thread in Path(f"/proc/{self.process.pid}/task").iterdir():
                with suppress(FileNotFoundError, ProcessLookupError):
                    counts[thread] = int((thread / "schedstat").read_text().split()[0]) / 1e9
            return counts

        before = by_thread()
        sleep(seconds)
        return sum(used - before.get(thread, 0) for thread, used in by_thread().items())

    def await_idle(self):
        """Waits for work in the background, such as a scan of the project, to end."""
        while self.cpu_used_in(0.2) > 0.001:
            pass


def driver_floor():
    """The same round trip with `cat` for a server."""
    with Session(Server(["cat"])) as session:
        data = frame(method="echo", params={"text": "x" * 500})

        def round_trip():
            sent = session.send(data)
            return session.wait_for(lambda _: True)[1] - sent

        return median(round_trip() for _ in range(2000))
