"""Marks one submission inside Gradescope. The autograder's `run_autograder` calls this."""

import json
import sys
from pathlib import Path
from typing import Any

from ..model.wording import listed
from .feedback.text_page import summary_text
from .final_mark import FinalMark, Terms, final_mark
from .hand_ins.own_files import add_own_files
from .hand_ins.search import ENDINGS, find_hand_ins
from .hand_ins.students import Student
from .results import results_of
from .running.many import mark_all
from .running.run_all import Limits
from .scheme import Scheme, scheme_for

SETTINGS = "settings.json"
# Gradescope's defaults are 768 MB and 10 minutes in all, and it gives 0 to a run that passes one.
LIMITS = Limits(cell_seconds=10, notebook_seconds=120, megabytes=500)
NOT_FINAL = "The score is only what could be checked. Tell your teacher."


def results_for(root: Path) -> dict[str, Any]:
    """Return the content of results.json, given the folder that has source/ and submission/."""
    settings = json.loads((root / "source" / SETTINGS).read_bytes())
    course = root / "source" / settings["course"] if settings["course"] else None
    scheme = scheme_for(course, settings["lab"])
    found = find_hand_ins(root / "submission", [])
    students = [Student("", files=found.hand_ins)]  # Gradescope knows whose they are
    add_own_files(students, found.files)
    results = results_of(students, mark_all(found.hand_ins, scheme, LIMITS, jobs=1), scheme)
    if not results:
        return _with_text(f"No {listed(ENDINGS, 'or')} file here has an answer.", score=0)

    final = final_mark(results[0], {}, scheme, Terms(out_of=settings["out_of"]))
    text = summary_text(final, scheme) + (f"\n\n{NOT_FINAL}" if final.doubt else "")
    return _with_text(text, score=final.value, tests=_tests(final, scheme))


def _tests(final: FinalMark, scheme: Scheme) -> list[dict[str, Any]]:
    tests, scale = [], final.out_of / final.most if final.most else 1
    for name, points in scheme.earned(final.result.verdicts).items():
        verdict = final.result.verdicts[name]
        score, most = round(points * scale, 6), round(scheme.points[name] * scale, 6)
        status = "passed" if verdict.passed else "failed"
        tests.append(
            _with_text(verdict.text, name=name, score=score, max_score=most, status=status)
        )
    return tests


def _with_text(text: str, **more: Any) -> dict[str, Any]:
    # Plain text, because Gradescope does not say what it leaves of HTML.
    return {**more, "output": text, "output_format": "text"}


if __name__ == "__main__":
    folder = Path(sys.argv[1])
    (folder / "results").mkdir(exist_ok=True)
    (folder / "results/results.json").write_text(json.dumps(results_for(folder), indent=1))
