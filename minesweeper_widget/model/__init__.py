"""The game itself, in plain Python: no drawing, and nothing outside the standard library.

The words that the code uses:

    square     a pair (row, col), counted from 0 at the top left
    neighbors  the up to eight squares around a square
    count      the number of mines on a square's neighbors; a blank has a count of 0
    state      what has been done to a square: it is hidden, shown or flagged
    changes    a dictionary that gives some squares a new state
    reverse    the changes that take other changes back
    Board      where the mines are; it never changes
    Field      a board, with the state of each square
    Rules      one way to play: where you may click, and when you have won
    aim        the sentence that tells the player how to win
    start      the squares that are already shown when a game begins, if there are any
    goal       the squares to walk to, if there are any; the player sees a house on each
    ways       the directions to go in, as `Offsets`: (-1, 0) is one row up, in the same column
    reach      the ways from a shown square to the squares that the rules let you click
    Setup      the rules, the size and the seed of one game
    Steps      the small functions that a game calls, each of which you can swap for your own
    Game       a field, with the moves that change it and their history
    move       a reveal, a flag, a chord, or giving up
    Turn       one entry in the history: a move, with what is needed to undo or redo it
    flood      showing the neighbors of a blank, then those of each new blank, and so on
    chord      revealing all around a number that already has enough flags
    status     whether the game is "playing", "won" or "lost"
    watcher    a function that a game calls after each change, for example to draw it
    Position   what the player can see, with no hidden mine in it
    layout     a set of squares that could be the mines
    seed       a number that decides every random choice, so the same seed gives the same board
    rng        a random number generator, made from a seed

Read the files in this order. The first seven are all that a click needs.

    1. squares.py    2. board.py    3. field.py    4. rules.py    5. steps.py
    6. moves.py      7. game.py, starting at `Game.reveal`
    8. setup.py, random_choices.py, routes.py and placement.py: how a new game gets its mines
    9. position.py: what the solver is given

Until you get to 8, it is enough to know that `lay_mines` makes a random board, and that
`clear_first_click` moves mines away from the first square that is revealed. Skip all that loads or
saves a file. The other files are tools, such as the checks in validate.py. When you meet one of
their functions, its docstring is all that you need.

docs/architecture.md follows a click, an undo and the laying of mines through the code. It also
explains the Python in these twelve files that a first course may not have covered.
"""

from .board import Board
from .field import FLAGGED, HIDDEN, SHOWN, Changes, Field, State
from .game import Game
from .moves import Move, Status
from .position import Position
from .rules import RULES, Rules
from .setup import LEVELS, Setup
from .squares import EIGHT_WAYS, FOUR_WAYS, Square
from .steps import Steps

__all__ = [
    "EIGHT_WAYS",
    "FLAGGED",
    "FOUR_WAYS",
    "HIDDEN",
    "LEVELS",
    "RULES",
    "SHOWN",
    "Board",
    "Changes",
    "Field",
    "Game",
    "Move",
    "Position",
    "Rules",
    "Setup",
    "Square",
    "State",
    "Status",
    "Steps",
]
