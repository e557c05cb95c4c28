"""A picture of the order in which functions write to the squares of a grid."""

from collections.abc import Iterable
from typing import Any

from ...view.tiles import Tile, Tiles
from ..grids.pictures import Picture
from ..grids.tiles import Role, board_size, layered_tiles, roles_of
from ..guard.student_calls import Function
from ..tracing import Access, trace


def show_order(functions: Iterable[Function], *arguments: Any) -> Picture:
    """Run each function, and number the squares in the order in which it wrote to them."""
    boards = []
    for function in functions:
        run = trace(function, *arguments)
        grids = run.grids_at(len(run.steps))
        if not grids:
            raise ValueError(f"{run.steps[0].call} works on no grid, so there is nothing to draw.")
        roles = roles_of(grids, run.grid_names)
        tiles = layered_tiles(grids, roles, *board_size(grids))
        writes = (write for step in run.steps for write in step.writes)
        order = dict.fromkeys(write.square for write in writes if _is_drawn(write, roles, tiles))
        for number, square in enumerate(order, start=1):
            tiles[square] = Tile("shown", label=str(number), heat=0.6 * number / len(order))
        boards.append(tiles)
    return Picture(*boards).appear()


def _is_drawn(write: Access, roles: list[Role], tiles: Tiles) -> bool:
    return roles[write.grid] != "unseen" and write.effect != "added" and write.square in tiles
