"""Lets the model's objects show as pictures without the model depending on the view."""


class Pictured:
    """An object that shows as a picture at the end of a cell, and as text in `print`."""

    def to_text(self) -> str:
        raise NotImplementedError

    def __str__(self) -> str:
        return self.to_text()

    def _repr_svg_(self) -> str | None:
        from ..view import picture_of

        return picture_of(self)

    def _repr_html_(self) -> str | None:
        from ..view.svg import picture_with_table

        return picture_with_table(self)
