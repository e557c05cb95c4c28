"""One student's feedback as plain text, for a place that shows no HTML."""

from ..final_mark import FinalMark
from ..scheme import Scheme
from .the_sum import RESCUE_RULE, about, headline, problems, staff_comment, sum_lines


def summary_text(final: FinalMark, scheme: Scheme) -> str:
    """Return the mark and its sum, and the report on a whole game."""
    lines = [
        f"{line.what}: {line.amount} {line.comment}".strip(": ")
        for line in sum_lines(final, scheme)
    ]
    noted = "".join(f"\n- {problem}" for problem in problems(final))
    parts = [headline(final), " ".join(about(final)), staff_comment(final), "\n".join(lines)]
    parts += [
        noted and f"The marking noted this:{noted}",
        RESCUE_RULE * (" rescued from " in noted),
    ]
    parts += [marks.text for marks in final.result.marks.values()]
    return "\n\n".join(filter(None, parts))


def text_page(final: FinalMark, scheme: Scheme) -> str:
    parts, verdicts = [summary_text(final, scheme)], final.result.verdicts
    for name, points in scheme.earned(verdicts).items():
        says = f"The checker gives {points:g} of {scheme.points[name]:g} for {name}."
        parts.append(f"{says}\n{verdicts[name].text}".strip())
    return "\n\n".join(parts)
