"""What the feedback pages share."""

from html import escape

from ..results import Result
from ..scheme import Scheme

# A report's HTML comes from the process that ran the student's code, so the browser is told to
# run and to fetch nothing.
POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'; form-action 'none'"
STYLE = """
body { font: 16px/1.5 system-ui, sans-serif; color: #111; background: white;
       max-width: 64em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h2 { margin: 1.4em 0 0.4em }
h3 { margin: 1.2em 0 0.3em; font-size: 1em }
table { border-collapse: collapse; overflow-wrap: normal }
th, td { padding: 3px 12px; border-bottom: 1px solid #ddd; text-align: center }
th:first-child, td:first-child { text-align: left; padding-left: 0 }
pre { margin: 0; padding: 8px; background: #f6f6f6; font-size: 13px; overflow-x: auto }
.linenos { color: #777; margin-right: 1em; user-select: none }
summary { cursor: pointer; margin: 1.4em 0 0.4em; font-weight: bold }
.wide { overflow-x: auto }
.passed { color: #1c7535 }
.failed { color: #c11a17 }
"""


def page(title: str, body: str, style: str = "") -> str:
    """Return a whole page, which needs no other file."""
    return (
        '<!doctype html>\n<html lang="en"><head><meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{POLICY}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(title)}</title><style>{STYLE}{style}</style></head>\n"
        f"<body><h1>{escape(title)}</h1>\n{body}\n</body></html>\n"
    )


def table(headings: list[str], rows: list[list[str]]) -> str:
    """The headings are text, and the cells are HTML."""
    html = "<tr>" + "".join(f"<th>{escape(heading)}</th>" for heading in headings) + "</tr>\n"
    for row in rows:
        html += "<tr>" + "".join(f"<td>{cell}</td>" for cell in row) + "</tr>\n"
    return f'<div class="wide"><table>{html}</table></div>'


def sign(result: Result, name: str) -> str:
    if name not in result.verdicts:
        return "–"
    is_passed = result.verdicts[name].passed
    return '<b class="passed">✓</b>' if is_passed else '<b class="failed">✗</b>'


def full_name(result: Result) -> str:
    name, number = result.student.name, result.student.id
    return f"{name} ({number})" if name and number and name != number else name or number


def most_points(result: Result, scheme: Scheme) -> float:
    """A game is marked only on the requirements of its own rules."""
    return scheme.total(list(result.verdicts if scheme.is_project else scheme.points))
