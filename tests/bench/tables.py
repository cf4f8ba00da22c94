"""Markdown output."""


def figure(value):
    """Two or three significant digits, never in exponent form."""
    return f"{value:,.{0 if value >= 10 else 1 if value >= 1 else 2 if value >= 0.1 else 3}f}"


def ms(seconds):
    return f"{figure(seconds * 1000)} ms"


def mb(size):
    return f"{size / 1e6:,.1f} MB"


def times(ratio):
    return f"{figure(ratio)}x"


def judged(text, met):
    return text if met else f"**{text}, missed**"


def table(title, header, rows, labels=1):
    """Prints a table whose first `labels` columns are words and whose others are figures."""
    print(f"### {title}\n")
    print("| " + " | ".join(header) + " |")
    print("|" + "---|" * labels + "--:|" * (len(header) - labels))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
    print(flush=True)
