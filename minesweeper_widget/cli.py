"""The `minesweeper-widget` command."""

import argparse
import os
import re
import sys
from collections.abc import Sequence
from importlib.metadata import version
from io import TextIOWrapper
from pathlib import Path

from .publishing.notebook_files import START_PAGE, copy_notebooks

HOME_FOLDER = Path("minesweeper-notebooks")
RELEASE_HELP = (
    "Run the masters in FOLDER, and write a folder to publish: the labs without solutions, "
    "the lessons (named like 05_name.ipynb), the course's own files, what those link to or name, "
    "and set-ups for Binder and GitHub Pages."
)
SITE_HELP = (
    "Build a static JupyterLite site, on which the course runs in each student's own browser. "
    "FOLDER is one that `release` or `copy` wrote."
)
GRADE_HELP = (
    "Run each notebook and script in FOLDER, or in a platform's zip, check the functions, "
    "and write the marks as CSV. "
    "This runs the students' code with your own rights, and is not a sandbox: "
    "use a spare account or a container if you do not trust it."
)
GRADESCOPE_HELP = (
    "Write a zip for Gradescope's autograder, which marks each hand-in as `grade` does. "
    "FOLDER has your course.py. Without one, the built-in course is used."
)
LAB_HELP = (
    "game (or 1), recursion (or 2), milestone1, project, a practice notebook such as "
    "practice_loops, or a lab or milestone of your course"
)
QUIZ_HELP = (
    "Write a sheet to print for each student, with their own code, a board of their own and "
    "questions about the run, and a key. It takes the same hand-ins as `grade`, and runs them "
    "in the same way: with your own rights."
)


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command, and return its exit code."""
    arguments = list(sys.argv[1:] if arguments is None else arguments)
    if isinstance(sys.stdout, TextIOWrapper):  # on Windows a pipe cannot take every name
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        if "--version" in arguments:
            print(f"minesweeper-widget {version('minesweeper-widget')}")
            return 0
        if not arguments or (arguments[0].startswith("-") and arguments[0] not in ("-h", "--help")):
            return _open_lab(arguments)
        options = _parser().parse_args(arguments)
        options.run(options)
    except (OSError, ValueError) as error:
        print(f"minesweeper-widget: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt as interrupt:
        print(f"minesweeper-widget: Stopped by Ctrl-C. {interrupt}".strip(), file=sys.stderr)
        return 130
    return 0


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="minesweeper-widget",
        description=f"With no command, copy the notebooks to ./{HOME_FOLDER} and open JupyterLab "
        "there. Options such as --port=8890 are passed on to JupyterLab.",
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    commands = parser.add_subparsers(title="commands", required=True, metavar="COMMAND")

    copy = commands.add_parser("copy", help="put the notebooks in a folder, overwriting none")
    copy.add_argument("folder", type=Path, metavar="DIR")
    copy.add_argument("--solutions", action="store_true", help="add the masters and course.py")
    copy.set_defaults(run=lambda options: _copy(options.folder, options.solutions))

    release = commands.add_parser("release", help="publish a course", description=RELEASE_HELP)
    release.add_argument("folder", type=Path, metavar="FOLDER")
    release.add_argument("-o", "--output", type=Path, default="public", help="default: public")
    release.add_argument(
        "--hide-references",
        action="store_true",
        help="publish the cases and their answers, but none of the solutions in course.py",
    )
    release.set_defaults(run=_release)

    site = commands.add_parser("site", help="build a course's web site", description=SITE_HELP)
    site.add_argument("folder", type=Path, metavar="FOLDER")
    site.add_argument("-o", "--output", type=Path, default="site", help="default: site")
    site.add_argument(
        "--pyodide",
        metavar="PLACE",
        help="the address or folder of a Pyodide distribution; default: the official one",
    )
    site.set_defaults(run=_site)
    for command in release, site:
        command.add_argument(
            "--include",
            type=Path,
            action="append",
            default=[],
            metavar="PATH",
            help="also publish this file or folder, which is inside FOLDER; may be repeated",
        )

    grade = commands.add_parser("grade", help="mark a folder of hand-ins", description=GRADE_HELP)
    grade.add_argument("folder", type=Path, metavar="FOLDER")
    grade.add_argument("-o", "--output", type=Path, default="marks.csv", help="default: marks.csv")
    grade.add_argument("--lab", help=f"{LAB_HELP}; default: all labs")
    for option, kind, value, meaning in [
        ("--feedback", Path, "DIR", "write a page for each student, and one for the class"),
        ("--feedback-zip", Path, "FILE", "write the feedback as one upload for Canvas or Moodle"),
        ("--gradebook", Path, "FILE", "the platform's export, of which a filled copy is written"),
        ("--column", str, "NAME", "the gradebook's column to fill"),
        ("--staff", Path, "PATH", "the staff's sheet or a folder of them; if missing, it is made"),
        ("--late-penalty", _percentage, "PERCENT", "take this share off late work, such as 20"),
    ]:
        grade.add_argument(option, type=kind, metavar=value, help=meaning)  # type: ignore[arg-type]
    grade.add_argument(
        "--partners", action="store_true", help="mark named partners and a Moodle group's members"
    )
    grade.add_argument(
        "--only",
        action="append",
        default=[],
        metavar="WHO",
        help="mark this id or name again, and keep the others' rows and pages; may be repeated",
    )
    grade.set_defaults(run=_grade)

    gradescope = commands.add_parser(
        "gradescope", help="pack an autograder", description=GRADESCOPE_HELP
    )
    gradescope.add_argument("folder", type=Path, metavar="FOLDER")
    gradescope.add_argument(
        "-o", "--output", type=Path, default="autograder.zip", help="default: autograder.zip"
    )
    gradescope.add_argument("--lab", help=f"{LAB_HELP}; default: all labs")
    gradescope.add_argument(
        "--include",
        type=Path,
        action="append",
        default=[],
        metavar="PATH",
        help="also pack this file or folder, which course.py needs; may be repeated",
    )
    gradescope.set_defaults(run=_gradescope)
    for command in grade, gradescope:
        command.add_argument(
            "--out-of",
            type=_points,
            metavar="POINTS",
            help="scale the marks to this for perfect work",
        )

    quiz = commands.add_parser("quiz", help="ask about their own code", description=QUIZ_HELP)
    quiz.add_argument("folder", type=Path, metavar="FOLDER")
    quiz.add_argument("-o", "--output", type=Path, default="quiz", help="default: quiz")
    quiz.add_argument("--lab", help="as for grade, but not project; default: all labs")
    quiz.add_argument("--exercise", metavar="NAME", help="default: the first that a student has")
    quiz.add_argument(
        "--seed", type=int, default=1, metavar="N", help="for other boards; default: 1"
    )
    quiz.set_defaults(run=_quiz)
    for command in grade, quiz:
        _add_options_for_running(command)
    return parser


def _add_options_for_running(command: argparse.ArgumentParser) -> None:
    command.add_argument("--course", type=Path, metavar="FILE", help="your own course file")
    for option, default, meaning in [
        ("--jobs", None, "hand-ins run at once"),
        ("--timeout", 10, "seconds that one statement may compute or wait"),
        ("--time-limit", 120, "the same for one hand-in, after which only its definitions run"),
        ("--memory", 2000, "megabytes for one kernel, on Linux"),
    ]:
        help_text = f"{meaning}; default: {default or 'the number of usable cores'}"
        command.add_argument(option, type=_positive, default=default, metavar="N", help=help_text)


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) == 0:
        raise argparse.ArgumentTypeError(f"must be a whole number above 0, not {text!r}")
    return int(text)


def _points(text: str) -> float:
    if not re.fullmatch(r"\d+(\.\d+)?", text) or float(text) == 0:
        raise argparse.ArgumentTypeError(f"must be a number above 0, not {text!r}")
    return float(text)


def _percentage(text: str) -> float:
    number = text.removesuffix("%")
    if not re.fullmatch(r"\d+(\.\d+)?", number) or float(number) > 100:
        raise argparse.ArgumentTypeError(f"must be a percentage from 0 to 100, not {text!r}")
    if number == text and 0 < float(number) < 1:
        share = f"{100 * float(number):g}"
        raise argparse.ArgumentTypeError(f"is a percentage. Write {share}, or else {text}%")
    return float(number)


def _grade(options: argparse.Namespace) -> None:
    from .marking import Limits, grade  # slow to import, and only needed here

    limits = Limits(options.timeout, options.time_limit, options.memory)
    names = ["course", "feedback", "feedback_zip", "gradebook", "column"]
    names += ["staff", "partners", "late_penalty", "out_of", "only"]
    more = {name: getattr(options, name) for name in names}
    grade(options.folder, options.output, options.lab, options.jobs, limits, **more)


def _gradescope(options: argparse.Namespace) -> None:
    from .publishing.gradescope import gradescope  # slow to import, and only needed here

    for line in gradescope(
        options.folder, options.output, options.lab, options.out_of, options.include
    ):
        print(line, flush=True)


def _quiz(options: argparse.Namespace) -> None:
    from .marking import Limits, quiz  # slow to import, and only needed here

    limits = Limits(options.timeout, options.time_limit, options.memory)
    more = {name: getattr(options, name) for name in ("seed", "course", "exercise")}
    quiz(options.folder, options.output, options.lab, options.jobs, limits, **more)


def _release(options: argparse.Namespace) -> None:
    from .publishing.release import release  # slow to import, and only needed here

    for line in release(
        options.folder,
        options.output,
        include=options.include,
        hide_references=options.hide_references,
    ):
        print(line, flush=True)


def _site(options: argparse.Namespace) -> None:
    from .publishing.site import site  # slow to import, and only needed here

    for line in site(options.folder, options.output, options.pyodide, include=options.include):
        print(line, flush=True)


def _copy(folder: Path, solutions: bool = False) -> None:
    if folder.exists() and not folder.is_dir():
        raise ValueError(f"{folder} is a file. Name a folder for the notebooks.")
    for path, is_new in copy_notebooks(folder, solutions):
        print(f"copied  {path}" if is_new else f"kept    {path} (already there)", flush=True)


def _open_lab(options: list[str]) -> int:
    from jupyterlab.labapp import LabApp  # slow to import, and only needed here

    _copy(HOME_FOLDER)
    os.chdir(HOME_FOLDER)
    LabApp.launch_instance([f"--LabApp.default_url=/lab/tree/{START_PAGE}", *options])
    return 0
