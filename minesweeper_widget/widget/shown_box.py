"""A box that reaches the page in the same way under ipywidgets 7, which Colab has, and 8."""

from typing import Any

import ipywidgets
from IPython.display import display

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


class ShownBox(ipywidgets.VBox):
    """A box of widgets that is displayed in the same way under ipywidgets 7 and 8.

    Version 7 has only the first of these methods, and version 8 only the second.
    """

    def _ipython_display_(self) -> None:
        # Colab gives custom widgets their scripts only in an output that `display` made.
        display(self._repr_mimebundle_(), raw=True)

    def _repr_mimebundle_(self, **_: Any) -> dict[str, Any]:
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"text/plain": repr(self), WIDGET_VIEW: view}
