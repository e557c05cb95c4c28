"""Model-written rewrites of the flood, as a student might first try them.

Each `flood(text, row, col)` builds its own data from a board's text.
"""

NEIGHBORS = """
from collections import deque
from dataclasses import dataclass
def near(text, row, col):
    return [
        (r, c)
        for r in range(max(row - 1, 0), min(row + 2, len(text)))
        for c in range(max(col - 1, 0), min(col + 2, len(text[0])))
    ]
def is_blank(text, row, col):
    return all(text[r].find("*", c, c + 1) < 0 for r, c in near(text, row, col))
"""

FLOODS = {
    "a class with a set": """
class Game:
    def __init__(self, text):
        self.board = [list(line) for line in text]
        self.dug = set()
    def dig(self, text, row, col):
        if (row, col) in self.dug or self.board[row][col] == "*":
            return
        self.dug.add((row, col))
        if is_blank(text, row, col):
            for r, c in near(text, row, col):
                self.dig(text, r, c)
def flood(text, row, col):
    Game(text).dig(text, row, col)
""",
    "cell objects": """
class Cell:
    def __init__(self, sign):
        self.open = False
        self.mine = sign == "*"
def dig(text, board, row, col):
    cell = board[row][col]
    if cell.open:
        return
    cell.open = True
    if is_blank(text, row, col):
        for r, c in near(text, row, col):
            dig(text, board, r, c)
def flood(text, row, col):
    board = [[Cell(sign) for sign in line] for line in text]
    dig(text, board, row, col)
""",
    "a deque and a helper": """
def push(queue, r, c):
    queue.append((r, c))
def flood(text, row, col):
    mined = [[sign == "*" for sign in line] for line in text]
    state = [[HIDDEN for sign in line] for line in text]
    queue = deque([(row, col)])
    while queue:
        r, c = queue.popleft()
        if state[r][c] == HIDDEN:
            state[r][c] = SHOWN
            if count_neighbors(mined, r, c) == 0:
                for a, b in near(text, r, c):
                    push(queue, a, b)
""",
    "a queue of lists": """
def flood(text, row, col):
    mined = [[sign == "*" for sign in line] for line in text]
    state = [[HIDDEN for sign in line] for line in text]
    queue = [[row, col]]
    while queue:
        here = queue.pop(0)
        if state[here[0]][here[1]] == HIDDEN:
            state[here[0]][here[1]] = SHOWN
            if is_blank(text, here[0], here[1]):
                queue += [[a, b] for a, b in near(text, here[0], here[1])]
""",
    "a list that is only read on": """
def flood(text, row, col):
    seen = [[False for sign in line] for line in text]
    mined = [[sign == "*" for sign in line] for line in text]
    todo = [(row, col)]
    for a, b in todo:
        if not seen[a][b]:
            seen[a][b] = True
            if is_blank(text, a, b):
                todo.extend(near(text, a, b))
""",
    "x first, with stars": """
def dig(text, board, seen, x, y):
    if seen[x][y] or board[x][y] == "*":
        return
    seen[x][y] = True
    if is_blank(text, x, y):
        for a, b in near(text, x, y):
            dig(text, board, seen, a, b)
def flood(text, row, col):
    seen = [[False for sign in line] for line in text]
    dig(text, [list(line) for line in text], seen, row, col)
""",
    "a stack of (x, y)": """
def flood(text, row, col):
    board = list(text)
    done = [[False for sign in line] for line in text]
    stack = [(col, row)]
    while stack:
        x, y = stack.pop()
        if not done[y][x] and board[y][x] != "*":
            done[y][x] = True
            if is_blank(text, y, x):
                for b, a in near(text, y, x):
                    stack.append((a, b))
""",
    "a dictionary": """
def dig(text, board, square):
    if board[square] != ".":
        return
    board[square] = "o"
    if is_blank(text, *square):
        for other in near(text, *square):
            dig(text, board, other)
def flood(text, row, col):
    board = {(r, c): sign for r, line in enumerate(text) for c, sign in enumerate(line)}
    dig(text, board, (row, col))
""",
}
