"""Follows a hint, and sets up a game that is too hard for the solver."""

from minesweeper_widget import Board, Game


def follow(game, hint):
    return (game.reveal if hint.action == "reveal" else game.flag)(*hint.square)


def tangled(side=40):
    """A lattice of numbers, each overlapping eight others."""
    board = Board.random(
        side,
        side,
        side * side // 3,
        seed=1,
        safe=[(r, c) for r in range(0, side, 2) for c in range(0, side, 2)],
    )
    game = Game("clear", board=board, flood=False)
    for row in range(0, side, 2):
        for col in range(0, side, 2):
            game.reveal(row, col)
    return game
