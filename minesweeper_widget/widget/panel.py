"""What all of our widgets have in common, with the hosts' quirks in one place."""

import os
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import ipywidgets
from IPython import get_ipython
from IPython.display import display

from ..view.svg import image_html


def asset(package: str | None, name: str) -> str:
    """Return a script or style sheet. Given a path instead, anywidget would start a thread."""
    return files(str(package)).joinpath(name).read_text(encoding="utf-8")


class Panel(ipywidgets.VBox):
    """A box that has a still picture for exports, and that closes everything in it."""

    def picture(self) -> str | None:
        """Return the SVG that stands in for the widget where there is no kernel."""
        raise NotImplementedError

    def _repr_mimebundle_(self, **kwargs: Any) -> dict[str, Any]:
        # A canvas's pixels are not widget state, so a saved notebook would show nothing.
        bundle: dict[str, Any] = super()._repr_mimebundle_(**kwargs)
        if picture := self.picture():
            bundle["image/svg+xml"] = picture
            if _is_batch_run():
                self._display_stand_in(picture)
        return bundle

    def _display_stand_in(self, picture: str) -> None:
        """`nbconvert --execute` keeps the widget, which is a gap on the page, over its picture."""
        name = f"minesweeper-{self.model_id}"
        self.add_class(name)
        hide_in_export = f"<style>body.jp-Notebook .{name} {{ display: none !important }}</style>"
        display({"text/html": hide_in_export + image_html(picture, repr(self))}, raw=True)

    def close(self) -> None:
        """Free this widget and all its parts. ipywidgets alone would leave the parts open."""
        # Also called by the garbage collector, perhaps on a widget whose arguments were refused.
        if getattr(self, "comm", None) is not None:
            for part in list(_parts(self)):
                part.close()
            super().close()


def _is_batch_run() -> bool:
    """Return whether a program is running the notebook, with no page to show a widget on."""
    request = getattr(get_ipython(), "parent_header", None) or {}
    is_voila = os.environ.get("SERVER_SOFTWARE", "").startswith("voila")
    return request.get("content", {}).get("allow_stdin") is False and not is_voila


def _parts(widget: ipywidgets.Widget) -> Iterator[ipywidgets.Widget]:
    inside = [*getattr(widget, "children", ()), *getattr(widget, "offstage", ())]
    for name in "layout", "style":
        if widget.has_trait(name):
            inside.append(getattr(widget, name))
    for part in inside:
        yield from _parts(part)
        yield part


def with_class(widget: Any, name: str) -> Any:
    """Give a widget a CSS class, and return it."""
    widget.add_class(name)
    return widget
