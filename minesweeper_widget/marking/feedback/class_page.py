"""The class's page. It opens with no name in view, so that it can be shown in a lecture."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from html import escape
from typing import NamedTuple
from urllib.parse import quote

from ...model.wording import plural
from ..final_mark import FinalMark
from ..scheme import Scheme
from .page import full_name, page, sign, table

MOST_MISTAKES = 8
STYLE = "details th, details td { padding: 3px 6px; font-size: 14px }"
STYLE += "details td:first-child { min-width: 10em } td:has(meter) { text-align: left }"


class Standing(NamedTuple):
    """All that the class's page needs of one student, in a form that can be kept as JSON."""

    name: str
    mark: str
    is_partner: bool
    passed: Mapping[str, bool]
    mistakes: Mapping[str, Sequence[str]]  # for an exercise, a sentence and an example in HTML
    shortfalls: Sequence[str]


def standing_of(final: FinalMark) -> Standing:
    verdicts = final.result.verdicts.items()
    return Standing(
        full_name(final.student),
        "not final" if final.doubt else f"{final.value:g}" + " so far" * bool(final.waiting),
        bool(final.student.partner_of),
        {name: verdict.passed for name, verdict in verdicts},
        {name: [verdict.mistake, verdict.example] for name, verdict in verdicts if verdict.mistake},
        [f"{name} {shortfall}" for name, verdict in verdicts for shortfall in verdict.shortfalls],
    )


def class_page(by_file: Mapping[str, Standing], scheme: Scheme) -> str:
    """Return the class's page, given each standing under the name of that student's page."""
    owners = [each for each in by_file.values() if not each.is_partner]
    says = f"{plural(len(owners), 'student')} handed in. Each one's latest attempt counts."
    if partners := len(by_file) - len(owners):
        says = (
            f"This is about {plural(len(owners), 'hand-in')}, shared with "
            f"{plural(partners, 'partner')}. Shared work is counted once."
        )
    if unmarked := sum(not each.passed for each in owners):
        says += f" The work of {unmarked} could not be marked."
    parts = [
        f"<p>{says}</p>",
        _pass_rates(owners, scheme),
        _commonest_mistakes(owners),
        _shortfalls(owners),
        "<details><summary>Who passed what (this shows names)</summary>",
        _who_passed_what(by_file, scheme),
        "</details>",
    ]
    return page("The class" + (f": {scheme.lab}" if scheme.lab else ""), "\n".join(parts), STYLE)


def _pass_rates(standings: Sequence[Standing], scheme: Scheme) -> str:
    rows = []
    for name in scheme.points:
        passes = [each.passed[name] for each in standings if name in each.passed]
        if passes:
            bar = f'<meter value="{sum(passes)}" max="{len(passes)}" aria-hidden="true"></meter>'
            rest = len(standings) - len(passes)
            bar += f" {rest} not checked" if rest else ""
            rows.append([escape(name), f"{sum(passes)} of {len(passes)}", bar])
    return table(["Requirement" if scheme.is_project else "Exercise", "Passed", ""], rows)


def _commonest_mistakes(standings: Sequence[Standing]) -> str:
    """Return the commonest mistakes. One with no name is shared by all who get that result."""
    alike: dict[tuple[str, str], list[str]] = defaultdict(list)
    for each in standings:
        for name, (mistake, example) in each.mistakes.items():
            alike[name, mistake].append(example)
    groups = sorted(alike.items(), key=lambda group: -len(group[1]))
    html = "" if groups else "<p>The checker found no wrong answer.</p>"
    for (name, mistake), examples in groups[:MOST_MISTAKES]:
        example, _ = Counter(examples).most_common(1)[0]
        html += f"<h3>{escape(name)}, {plural(len(examples), 'student')}</h3>"
        html += f"<div><b>{escape(mistake)}</b></div>{example}\n"
    if rest := groups[MOST_MISTAKES:]:
        html += f"<p>The students' own pages have {plural(len(rest), 'more mistake')}.</p>"
    return f"<h2>The commonest mistakes</h2>{html}"


def _shortfalls(standings: Sequence[Standing]) -> str:
    counts = Counter(shortfall for each in standings for shortfall in each.shortfalls)
    items = ""
    for shortfall, students in counts.most_common():
        items += f"<li>{escape(shortfall)}: {plural(students, 'student')}</li>"
    return items and f"<h2>Answers that pass, but are not what was asked for</h2><ul>{items}</ul>"


def _who_passed_what(by_file: Mapping[str, Standing], scheme: Scheme) -> str:
    """Return the table of everyone. The mark is beside the name, where a phone shows it."""
    rows = []
    for file, each in by_file.items():
        link = f'<a href="{quote(file)}">{escape(each.name)}</a>'
        signs = [sign(each.passed.get(name)) for name in scheme.points]
        rows.append([link, escape(each.mark), *signs])
    says = "The signs are the checker's, and a dash is not marked."
    return table(["Student", "Mark", *scheme.points], rows) + f"<p>{says}</p>"
