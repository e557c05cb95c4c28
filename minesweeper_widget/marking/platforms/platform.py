"""What there is to know about a learning platform. Each platform's own file fills this in."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import NamedTuple

from .roster import Person, Roster, plain_id
from .sheet import Column, Row

LATE = "Late, with nothing taken off"


class Origin(NamedTuple):
    """Where a file came from. Whatever the platform does not say is left empty."""

    platform: "Platform"
    name: str
    id: str
    file: str  # the name that the student gave it, or empty for a folder
    is_late: bool = False
    upload: int = 0  # if the platform numbers files as they arrive
    assignment: str = ""
    time: str = ""  # of the attempt, in a form that sorts
    is_receipt: bool = False  # a text about the attempt, which the platform wrote

    @property
    def attempt(self) -> tuple[object, ...]:
        """Return what all the files of one attempt have in common."""
        return self.platform, self.name, self.id, self.assignment, self.time


Download = dict[PurePosixPath, Origin]
People = Mapping[str, Collection[str]]  # a gradebook's ids, each with the `letters` of its names


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Platform:
    """A platform's file names and its gradebook's rules. Only four things have no default."""

    name: str

    # Its download.
    read_name: Callable[[str], Origin | None]  # of one file or folder
    read_together: Callable[[Download, People], Download] = lambda download, people: download
    read_receipt: Callable[[Origin, str], Origin] = lambda origin, text: origin
    copy_ending: str = ""  # a pattern for what it adds to a name that was uploaded before
    has_unique_ids: bool = False  # one id is one person, whatever name comes with it
    # The name under which it takes back a page about one file, or "" if it would not.
    feedback_name: Callable[[Origin], str] | None = None

    # The headings of its export. Only their letters and digits are compared.
    id_heading: str  # of the id that its file names have
    id_in: Callable[[str], str] = plain_id  # that id, from its cell
    text_ids: tuple[str, ...] = ()  # all ids that may start with a zero
    name_headings: tuple[str, ...] = ()  # the parts of a name first, and then the whole
    other_headings: tuple[str, ...] = ()  # the rest that are not for marks
    title_ending: str = ""  # a pattern for what it puts after the name of an assignment

    # Filling its export.
    rows_of: Callable[[Roster, Person], list[Row]]  # may raise NoMatch
    refusal: Callable[[Column], str] = lambda column: ""  # why no mark can go in a column
    maximum: Callable[[Column], float | None] = lambda column: None
    objection: Callable[[Column, Row, float], str] = lambda column, row, mark: ""  # to one mark
    remark: Callable[[Roster, Row, Person], str] = lambda roster, row, person: ""  # on one mark
    is_late: Callable[[Row], bool] = lambda row: False
    advice: Callable[[Column], str] = lambda column: ""  # on the whole upload
    decimal_point: Callable[[Column], str] = lambda column: "."
    blanks: tuple[str, ...] = ()  # what a cell says while it has no mark
    # If it would put an upload's old marks back: the headings to keep, besides ids, names and ours.
    keeps_only: tuple[str, ...] | None = None
