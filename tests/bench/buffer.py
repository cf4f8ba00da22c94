"""An open file whose batch size is edited back and forth across the budget.

Each edit turns the finding on that line on or off, so a reply that is stale or empty can't pass for a fast one.
"""

from contextlib import contextmanager
from statistics import median
from time import sleep

from inputs import OVER_BUDGET, WITHIN_BUDGET, locate_batch_size
from session import Session, frame

WARM_UP = 2
# Lets the server and the CPU go idle, as they do between keystrokes.
PAUSE = 0.01


class Buffer:
    def __init__(self, path):
        text = path.read_text()
        self.uri = path.as_uri()
        self.line, self.column = locate_batch_size(text)
        self.lines = text.count("\n")
        self.value = OVER_BUDGET
        self.version = 1
        self.has_blank_line = False
        language = "properties" if path.suffix == ".properties" else "yaml"
        document = {"uri": self.uri, "languageId": language, "version": self.version, "text": text}
        self.opening = frame(method="textDocument/didOpen", params={"textDocument": document})

    def open(self, session, root):
        self.session = session
        session.initialize(root)
        session.send(self.opening)
        self.start_seconds = self.await_verdict() - session.started

    def findings(self):
        diagnostics = self.session.diagnostics.get(self.uri, [])
        return [found for found in diagnostics if found["range"]["start"]["line"] == self.line]

    def verdict_is_current(self):
        return bool(self.findings()) == (self.value != WITHIN_BUDGET)

    def await_verdict(self):
        return self.session.wait_for(lambda _: self.verdict_is_current())[1]

    def change(self, start, end, text):
        self.version += 1
        span = {"start": position(*start), "end": position(*end)}
        document = {"uri": self.uri, "version": self.version}
        changes = [{"range": span, "text": text}]
        return frame(method="textDocument/didChange", params={"textDocument": document, "contentChanges": changes})

    def set_value(self, value):
        end = self.column + len(str(self.value))
        self.value = value
        return self.change((self.line, self.column), (self.line, end), str(value))

    def over_budget(self):
        """A new value each time, so that nothing can be answered from a cache."""
        return self.set_value(OVER_BUDGET + self.version)

    def flip(self):
        return self.over_budget() if self.value == WITHIN_BUDGET else self.set_value(WITHIN_BUDGET)

    def toggle_blank_line(self):
        below = self.line + 1
        self.has_blank_line = not self.has_blank_line
        if self.has_blank_line:
            return self.change((below, 0), (below, 0), "\n")
        return self.change((below, 0), (below + 1, 0), "")

    def ask(self, method, after, **params):
        """Seconds from an edit to the reply to the request that follows it."""
        params = {"textDocument": {"uri": self.uri}, **params}
        seconds, _ = self.session.request(f"textDocument/{method}", params, after)
        if not self.verdict_is_current():
            self.await_verdict()
        return seconds

    def on_key(self):
        return position(self.line, self.column - 5)

    def edit_to_diagnostics(self):
        sent = self.session.send(self.flip())
        return self.await_verdict() - sent

    def edit_then_hover(self):
        return self.ask("hover", self.flip(), position=self.on_key())

    def new_line_then_hover(self):
        return self.ask("hover", self.toggle_blank_line(), position=self.on_key())


def position(line, character):
    return {"line": line, "character": character}


@contextmanager
def opened(server, root, path):
    """A new server for `root`, once it has reported the finding in `path`."""
    buffer = Buffer(path)
    with Session(server) as session:
        buffer.open(session, root)
        yield buffer


def start_seconds(server, root, path, runs):
    def once():
        with opened(server, root, path) as buffer:
            return buffer.start_seconds

    return median(once() for _ in range(runs))


def typical(action, runs=21):
    """The median of an action that returns its own time."""
    samples = []
    for _ in range(WARM_UP + runs):
        sleep(PAUSE)
        samples.append(action())
    return median(samples[WARM_UP:])
