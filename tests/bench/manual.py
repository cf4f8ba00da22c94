"""Keeps the figures in docs/performance.md, each part between a pair of comments that name it."""

import io
import re
import sys
from contextlib import contextmanager, redirect_stdout
from pathlib import Path

PAGE = Path(__file__).parents[2] / "docs/performance.md"


class Echo(io.StringIO):
    def write(self, text):
        print(text, end="", file=sys.__stdout__, flush=True)
        return super().write(text)


@contextmanager
def recording(part):
    """Replaces `part` of the page with what the block prints, unless the block fails."""
    with redirect_stdout(Echo()) as printed:
        yield
    between = re.compile(rf"(?<=<!-- {part} -->\n).*(?=<!-- /{part} -->)", re.DOTALL)
    text, found = between.subn(lambda _: f"\n{printed.getvalue()}", PAGE.read_text())
    assert found, f"{PAGE} has no place for {part}"
    PAGE.write_text(text)
