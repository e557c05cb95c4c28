"""Cuts a cell's long output, and paces all that goes to the page, so that it cannot freeze."""

from collections.abc import Callable, Mapping
from itertools import groupby
from operator import itemgetter
from time import monotonic
from typing import Any

MOST_LINES, MOST_CHARACTERS = 1_000, 100_000
MOST_DISPLAYS, MOST_DISPLAYED_CHARACTERS = 200, 10_000_000
TEXT_WAS_CUT = (
    f"\n[The rest of the text is not shown. A cell can show {MOST_LINES:,} lines, "
    f"or {MOST_CHARACTERS:,} characters.]\n"
)
DISPLAYS_WERE_CUT = (
    f"[The rest of the output is not shown. A cell can show {MOST_DISPLAYS} outputs, "
    f"or {MOST_DISPLAYED_CHARACTERS // 1_000_000} MB.]\n"
)

# The seconds that the page is given for one message, and how far it may fall behind.
FOR_AN_OUTPUT, FOR_A_TEXT, FOR_A_WIDGET = 0.05, 0.01, 0.002
MOST_BEHIND = 5


def shortened(text: str) -> str:
    """Return a text, or else its start and a note that it was cut."""
    start = _start_of(text, MOST_LINES, MOST_CHARACTERS)
    return text if start == text else start + TEXT_WAS_CUT


def _start_of(text: str, lines: int, characters: int) -> str:
    return "".join(text[:characters].splitlines(keepends=True)[:lines])


class CellOutput:
    """What the running code has shown. `senders` has a function for each stream, by its name."""

    def __init__(self, senders: Mapping[str, Callable[[str], object]]) -> None:
        self._senders = senders
        self._unsent: list[tuple[str, str]] = []
        self._page_is_free_at = 0.0
        self.start_again()

    def start_again(self) -> None:
        """Count from nothing, for a new cell or for one whose output was cleared."""
        self._lines_left, self._characters_left = MOST_LINES, MOST_CHARACTERS
        self._displays_left, self._size_left = MOST_DISPLAYS, MOST_DISPLAYED_CHARACTERS
        self._is_text_cut = self._are_displays_cut = False
        self._last_stream = "stdout"

    def write(self, stream: str, text: str) -> None:
        """Send a text, or keep it to go with the next one if the page is behind."""
        if self._is_text_cut or not text:
            return
        # The page starts a new output whenever the stream changes.
        if stream != self._last_stream and not self._has_room_for(0):
            return
        self._last_stream = stream
        start = _start_of(text, self._lines_left, self._characters_left)
        self._lines_left -= start.count("\n")
        self._characters_left -= len(start)
        self._unsent.append((stream, start))
        if start != text:
            self._is_text_cut = True
            self._unsent.append(("stderr", TEXT_WAS_CUT))
            self.flush()
        self.flush_if_free()

    def flush_if_free(self) -> None:
        if self._page_is_free_at - monotonic() < MOST_BEHIND:
            self.flush()

    def flush(self) -> None:
        unsent, self._unsent = self._unsent, []
        for stream, pieces in groupby(unsent, key=itemgetter(0)):
            self._give_page(FOR_A_TEXT)
            self._senders[stream]("".join(text for _, text in pieces))

    def admit(self, data: Mapping[str, Any], is_update: bool = False) -> dict[str, Any] | None:
        """Return the forms of an output as they may be shown, or None if there is no room."""
        forms = dict(data)
        if isinstance(forms.get("text/plain"), str):
            forms["text/plain"] = shortened(forms["text/plain"])
        size = sum(len(form) for form in forms.values() if isinstance(form, str | bytes))
        takes_room = not is_update or size > MOST_DISPLAYED_CHARACTERS
        if takes_room and not self._has_room_for(size):
            return None
        self.wait_for_page(FOR_AN_OUTPUT)
        return forms

    def wait_for_page(self, seconds: float) -> None:
        """Wait for the turn of a message that takes the page so many seconds."""
        self.flush()
        self._give_page(seconds)
        while self._page_is_free_at - monotonic() > MOST_BEHIND:
            pass  # `sleep` would let other callbacks run in the middle of this code

    def _give_page(self, seconds: float) -> None:
        self._page_is_free_at = max(self._page_is_free_at, monotonic()) + seconds

    def _has_room_for(self, size: int) -> bool:
        self._displays_left -= 1
        self._size_left -= size
        if min(self._displays_left, self._size_left) < 0 and not self._are_displays_cut:
            self._is_text_cut = self._are_displays_cut = True
            self._unsent.append(("stderr", DISPLAYS_WERE_CUT))
            self.flush()
        return not self._are_displays_cut
