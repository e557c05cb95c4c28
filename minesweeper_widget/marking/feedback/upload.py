"""The zip that takes everyone's feedback back to a platform in one upload."""

from collections.abc import Callable, Mapping, Sequence
from html import escape
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from ...model.wording import listed
from ..final_mark import FinalMark
from ..hand_ins.search import FEEDBACK_COMMENT
from ..hand_ins.students import Student
from ..platforms import PLATFORMS
from ..platforms.platform import Origin, Platform
from ..scheme import Scheme
from ..staff import LATE_PENALTY
from .student_page import code_cells, feedback_html, student_page, title_for
from .text_page import text_page

# Markdown would end the HTML at an empty line, and take the other two for mathematics.
NOT_FOR_MARKDOWN = str.maketrans({letter: f"&#{ord(letter)};" for letter in "\n\r$\\"})


def platform_for_feedback(students: Sequence[Student]) -> Platform:
    """Return the platform that named the files, if it takes feedback back."""
    for student in students:
        if student.platform and student.platform.feedback_name:
            return student.platform
    names = listed((platform.name for platform in PLATFORMS if platform.feedback_name), "or")
    raise ValueError(f"--feedback-zip needs hand-ins with the names that {names} gave them.")


def feedback_upload(
    finals: Sequence[FinalMark], scheme: Scheme, platform: Platform
) -> tuple[bytes, list[str]]:
    """Return the zip, if it holds anything, and a sentence about those whom it leaves out."""
    files, left_out = {}, []
    for final in finals:
        if final.student.partner_of and final.student.partner_of.members:
            continue
        # The platform gives a group's file to each member, so it must be true of them all.
        members = [
            f for f in finals if final.student.members and f.student.partner_of is final.student
        ]
        if any(_what_people_say(member) != _what_people_say(final) for member in members):
            left_out += [member.student.label for member in members]
            continue
        name = _name_for(final, platform)
        write = next((FORMS[end] for end in FORMS if name.lower().endswith(end)), None)
        if write and name not in files:
            files[name] = write(final, scheme)
        else:
            left_out.append(final.student.label)
    says = f"The zip has no page for {listed(left_out)}. Send those from the feedback folder."
    return _zipped(files, FEEDBACK_COMMENT) if files else b"", [says] if left_out else []


def _what_people_say(final: FinalMark) -> object:
    comments = {item: row.comment for item, row in final.decisions.items() if item != LATE_PENALTY}
    return final.by_staff, final.late_penalty, comments


def _name_for(final: FinalMark, platform: Platform) -> str:
    student, origin = final.student, next(iter(final.result.marks)).origin
    if student.partner_of or not origin:
        origin = Origin(platform, student.name, student.id, "")
    is_known = student.platform is platform
    return platform.feedback_name(origin) if is_known and platform.feedback_name else ""


def _as_page(final: FinalMark, scheme: Scheme) -> bytes:
    return student_page(final, scheme).encode(errors="replace")


def _as_notebook(final: FinalMark, scheme: Scheme) -> bytes:
    from nbformat import v4, writes  # slow to import, and each hand-in's kernel loads this file

    html = f"<h1>{escape(title_for(final))}</h1>{feedback_html(final, scheme)}"
    html = f'<div class="tex2jax_ignore mathjax_ignore">{html.translate(NOT_FOR_MARKDOWN)}</div>'
    cells = [v4.new_markdown_cell(html), v4.new_markdown_cell("## Your code, as it was marked")]
    cells += [v4.new_code_cell(source) for _, source in code_cells(final) if source.strip()]
    for number, cell in enumerate(cells):
        cell.id = f"cell-{number}"  # the same marks give the same file
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook: str = writes(v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}))
    return notebook.encode(errors="replace")


def _as_script(final: FinalMark, scheme: Scheme) -> bytes:
    lines = text_page(final, scheme).splitlines()
    return "".join(f"# {line}".rstrip() + "\n" for line in lines).encode(errors="replace")


def _as_zip(final: FinalMark, scheme: Scheme) -> bytes:
    return _zipped({"feedback.html": _as_page(final, scheme)})


def _zipped(files: Mapping[str, bytes], comment: bytes = b"") -> bytes:
    data = BytesIO()
    with ZipFile(data, "w") as archive:
        archive.comment = comment
        for name in files:
            archive.writestr(ZipInfo(name), files[name], ZIP_DEFLATED)  # with no date
    return data.getvalue()


# Canvas shows a file under the name of the student's own, so it must be of the same kind.
FORMS: dict[str, Callable[[FinalMark, Scheme], bytes]] = {
    ".html": _as_page,
    ".ipynb": _as_notebook,
    ".ipynb.json": _as_notebook,
    ".py": _as_script,
    ".txt": _as_script,
    ".zip": _as_zip,
}
