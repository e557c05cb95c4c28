"""The base class of all our widgets, with the hosts' quirks in one place."""

from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import ipywidgets

from .latest_picture import LatestPicture
from .shown_box import ShownBox


def asset(package: str | None, name: str) -> str:
    """Return a script or style sheet. Given a path instead, anywidget would start a thread."""
    return files(str(package)).joinpath(name).read_text(encoding="utf-8")


class Panel(ShownBox):
    """A box that has a still picture for saved notebooks, and that closes everything in it."""

    _latest_picture: LatestPicture | None = None

    def picture(self) -> str | None:
        """Return the SVG that stands in for the widget where there is no kernel."""
        raise NotImplementedError

    def _picture_in_words(self) -> str:
        """Return HTML that tells a screen reader what `picture` shows."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        # A canvas's pixels are not widget state, so a saved notebook would show nothing.
        bundle = super()._repr_mimebundle_(**kwargs)
        if picture := self.picture():
            bundle["image/svg+xml"] = picture
            if self._latest_picture is None:
                self._latest_picture = LatestPicture(
                    self.picture, self.__repr__, self._picture_in_words, _all_parts(self)
                )
            self._latest_picture.display(picture)
        return bundle

    def close(self) -> None:
        """Free this widget and all its parts. ipywidgets alone would leave the parts open."""
        # Also called by the garbage collector, perhaps on a widget whose arguments were refused.
        if getattr(self, "comm", None) is not None:
            if self._latest_picture:
                self._latest_picture.stop()
            for part in list(_all_parts(self)):
                part.close()
            super().close()


def _all_parts(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    inside = [*getattr(widget, "children", ()), *getattr(widget, "parts_to_close", ())]
    for name in "layout", "style":
        if widget.has_trait(name):
            inside.append(getattr(widget, name))
    for part in inside:
        yield from _all_parts(part)
        yield part
