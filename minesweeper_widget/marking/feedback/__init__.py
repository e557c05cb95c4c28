"""The feedback: a page for each student, and one for the class.

page           what the pages share
the_sum        says how a mark is made
student_page   one student's feedback, and `text_page` the same without HTML
class_page     what the class found hard
upload         the zip that takes the feedback back to a platform
quiz_pages     the sheets of `quiz`, and their key
"""

import json
from collections.abc import Mapping, Sequence

from ..final_mark import FinalMark
from ..regrade import EarlierTable, key_of
from ..scheme import Scheme
from .class_page import Standing, class_page, standing_of
from .page import file_names
from .student_page import student_page

CLASS_PAGE = "class.html"
RECORD = ".class.json"  # all that the class's page needs to know of those who are not marked again


def feedback_pages(
    finals: Sequence[FinalMark], scheme: Scheme, earlier: EarlierTable, old: Mapping[str, bytes]
) -> dict[str, bytes]:
    """Return each file by its name. Those who keep their `earlier` rows keep their `old` pages."""
    chosen = [final.student for final in finals]
    everyone = {key_of(student): student for student in [*earlier.students(), *chosen]}
    names = dict(zip(everyone, file_names(everyone.values(), CLASS_PAGE), strict=True))
    kept = {names[key] for key in earlier.marks_without(chosen)}

    files = {name: old[name] for name in old if name in kept}
    recorded = json.loads(old.get(RECORD, b"{}"))
    standings = {name: Standing(*recorded[name]) for name in recorded if name in files}
    is_whole = standings.keys() == files.keys() and bool(files) == bool(kept)
    for final in finals:
        name = names[key_of(final.student)]
        files[name] = student_page(final, scheme).encode(errors="replace")
        standings[name] = standing_of(final)
    if is_whole:
        in_order = {name: standings[name] for name in names.values() if name in standings}
        files[CLASS_PAGE] = class_page(in_order, scheme).encode(errors="replace")
        files[RECORD] = json.dumps(in_order).encode()
    return files
