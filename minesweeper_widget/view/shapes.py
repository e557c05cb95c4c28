"""The artwork: a tile and a theme become shapes on a 40×40 square.

Every tile covers its whole square and nothing outside it, so squares can be repainted one by one.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache

from .geometry import UNIT, Circle, Polygon, Rect, Shape, Text, frame, line, star
from .theme import Theme, blend
from .tiles import Tile

BLACK, WHITE = "#000000", "#ffffff"
AMBER, BLUE, PURPLE, RED = "#ffb000", "#2f8cff", "#c83cff", "#e5201d"


@lru_cache(maxsize=2048)
def shapes_of(tile: Tile, theme: Theme) -> tuple[Shape, ...]:
    """Return the shapes of a tile, from the bottom up."""
    shapes = list(_background(tile, theme))
    if tile.mine:
        shapes += _mine(tile, theme)
    if tile.ground == "flagged":
        shapes += _flag(theme, small=bool(tile.mine or tile.label))
    if tile.number and "goal" not in tile.marks:
        color = theme.counts[tile.number - 1] if 1 <= tile.number <= 8 else theme.ink
        shapes.append(Text(color, 20, 20, 23, str(tile.number)))
    for mark in marks_to_draw(tile):
        shapes += MARKS[mark](tile, theme)
    if tile.label:
        color = theme.hidden_ink if tile.ground == "hidden" else theme.ink
        shapes.append(Text(color, 20, 21, min(18, 40 / len(tile.label)), tile.label))
    return tuple(shapes)


def marks_to_draw(tile: Tile) -> list[str]:
    """Return the marks to draw. A frame under corners is hard to read, so the two become one."""
    marks = tile.marks
    if "current" in marks and "written" in marks:
        others = [mark for mark in marks if mark not in ("current", "read", "written")]
        return [*others, "current and written"]
    return list(marks)


def _background(tile: Tile, theme: Theme) -> Iterator[Shape]:
    color = blend(getattr(theme, tile.ground), RED, tile.heat)
    yield Rect(theme.shown_grid if tile.ground == "shown" else theme.grid, 0, 0, UNIT, UNIT)
    if theme.bevel and tile.ground in ("hidden", "flagged"):
        yield Rect(blend(color, BLACK, 0.2), 0.5, 0.5, 39, 39)
        yield Rect(blend(color, WHITE, 0.2), 0.5, 0.5, 37.5, 37)
        yield Rect(color, 2, 2, 36, 35.5)
    else:
        yield Rect(color, 0.5, 0.5, 39, 39)
    if theme.stripes and tile.ground == "hidden" and not tile.label:
        for start, end in ((3, 17), (17, 3)), ((3, 37), (37, 3)), ((23, 37), (37, 23)):
            yield line(theme.grid, start, end, 1.5)


def _mine(tile: Tile, theme: Theme) -> Iterator[Shape]:
    color = theme.lost_mine if tile.mine == "lost" else theme.mine
    if theme.square_mines:
        inset = 0.5 if tile.ground == "shown" else 7
        yield Rect(color, inset, inset, UNIT - 2 * inset, UNIT - 2 * inset)
        if tile.ground == "exploded":
            yield star(WHITE, 20, 20, 8, 12, 5)
        return
    if tile.ground == "exploded":
        yield star(theme.goal, 20, 20, 11, 18.5, 12.5)
        color = BLACK
    elif tile.ground == "hidden":
        yield Circle(theme.shown, 20, 20, 14.5)
    for start, end in ((20, 7), (20, 33)), ((7, 20), (33, 20)):
        yield line(color, start, end, 2.6)
    yield from _cross(color, 11, 2.4)
    yield Circle(color, 20, 20, 9.3)
    yield Circle(blend(color, WHITE, 0.8), 16.8, 16.8, 2.3)


def _flag(theme: Theme, small: bool) -> Iterator[Shape]:
    if theme.flag_text:
        x, y, size = (9, 9, 13) if small else (20, 20, 23)
        yield Text(theme.ink, x, y, size / len(theme.flag_text), theme.flag_text)
    elif small:
        yield Rect(theme.ink, 3, 3, 1.5, 12)
        yield Polygon(theme.flag, ((4.5, 3), (13, 6.5), (4.5, 10)))
    else:
        yield Rect(theme.ink, 14, 8, 2.5, 23)
        yield Rect(theme.ink, 10, 29.5, 12, 2.5)
        yield Polygon(theme.flag, ((16.5, 7.5), (31, 14), (16.5, 20.5)))


def _cross(color: str, inset: float, width: float) -> list[Shape]:
    near, far = inset, UNIT - inset
    return [
        line(color, (near, near), (far, far), width),
        line(color, (near, far), (far, near), width),
    ]


def _house(tile: Tile, theme: Theme) -> list[Shape]:
    if tile.ground == "flagged":
        return frame(theme.goal, 1, 3)
    edge = ((20, 4), (37, 20.5), (31.5, 20.5), (31.5, 33.5), (8.5, 33.5), (8.5, 20.5), (3, 20.5))
    walls = ((20, 6), (33.5, 19), (30, 19), (30, 32), (10, 32), (10, 19), (6.5, 19))
    return [Polygon(BLACK, edge), Polygon(theme.goal, walls), Rect(BLACK, 17, 23, 6, 9)]


def _reach_mark(tile: Tile, theme: Theme) -> list[Shape]:
    if "goal" in tile.marks or tile.label:
        return frame(theme.reach, 1, 2)
    return [Circle(theme.reach, 20, 20, 4.5)]


def _outlined(color: str, width: float) -> list[Shape]:
    return [*frame(BLACK, 0, width + 1.5), *frame(color, 0.5, width)]


def _corners(color: str, count: int) -> list[Shape]:
    """Return triangles in some corners, the top ones first. Their number needs no color."""
    triangles: list[Shape] = []
    for x, y in [(0, 0), (UNIT, 0), (0, UNIT), (UNIT, UNIT)][:count]:
        for shade, side in (BLACK, 15), (color, 13):
            triangles.append(Polygon(shade, ((x, y), (abs(x - side), y), (x, abs(y - side)))))
    return triangles


def _proved_mine(tile: Tile, theme: Theme) -> list[Shape]:
    is_bare = tile.ground == "hidden" and not (tile.mine or tile.label)
    return [*(_mine(tile, theme) if is_bare else ()), *_outlined(PURPLE, 3)]


def _proved_safe(tile: Tile, theme: Theme) -> list[Shape]:
    """Return a frame with a check mark in it, unless a label is there."""
    color = theme.hidden_ink if tile.ground == "hidden" else theme.ink
    check = [line(color, (11, 20), (18, 28), 3.5), line(color, (16, 28), (30, 12), 3.5)]
    return [*frame(BLUE, 1, 3), *([] if tile.label else check)]


MARKS: dict[str, Callable[[Tile, Theme], list[Shape]]] = {
    "goal": _house,
    "reach": _reach_mark,
    "wrong": lambda tile, theme: _cross(theme.ink, 5, 2.6),
    "visited": lambda tile, theme: [Circle(WHITE, 7, 33, 4.5), Circle(BLUE, 7, 33, 3.5)],
    "listed": lambda tile, theme: [Circle(WHITE, 33, 33, 5), Circle(BLUE, 33, 33, 4)],
    "waiting": lambda tile, theme: frame(BLUE, 1, 3),
    "current": lambda tile, theme: _outlined(AMBER, 4.5),
    "read": lambda tile, theme: _corners(PURPLE, 2),
    "differs": lambda tile, theme: [*frame(WHITE, 2.5, 4), *frame(RED, 3, 3)],
    "hint": lambda tile, theme: _outlined(AMBER, 4.5),
    "because": lambda tile, theme: frame(BLUE, 1, 3),
    "proved mine": _proved_mine,
    "proved safe": _proved_safe,
    "written": lambda tile, theme: _corners(RED, 4),
    "current and written": lambda tile, theme: [*frame(WHITE, 0, 8), *frame(RED, 0, 6.5)],
}
