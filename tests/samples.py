"""The model-written sample answers, and mechanical mutations of them."""

import ast
from pathlib import Path

SAMPLES = [
    (path.stem, *part.split("\n", 1))
    for path in sorted(Path(__file__).with_name("answers").glob("*.txt"))
    for part in path.read_text(encoding="utf-8").split("=== ")[1:]
]
SWAPS = {
    ast.Lt: ast.LtE, ast.LtE: ast.Lt, ast.Gt: ast.GtE, ast.GtE: ast.Gt, ast.Eq: ast.NotEq,
    ast.NotEq: ast.Eq, ast.Add: ast.Sub, ast.Sub: ast.Add, ast.And: ast.Or, ast.Or: ast.And,
    ast.Continue: ast.Break,
}  # fmt: skip
NAMES = {"row": "col", "col": "row", "rows": "cols", "cols": "rows", "r": "c", "c": "r"}
NAMES |= {"HIDDEN": "FLAGGED", "SHOWN": "HIDDEN", "FLAGGED": "SHOWN"}


def right_answers(exercise):
    return [source for name, label, source in SAMPLES if (name, label) == (exercise, "right")]


def _replacements(node):
    if type(node) in SWAPS:
        yield SWAPS[type(node)]()
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield ast.Constant(not node.value)
    elif isinstance(node, ast.Constant) and isinstance(node.value, int):
        yield from (ast.Constant(node.value + step) for step in (-1, 1))
    elif isinstance(node, ast.Name) and node.id in NAMES and isinstance(node.ctx, ast.Load):
        yield ast.Name(NAMES[node.id], ast.Load())
    elif isinstance(node, ast.If | ast.Return | ast.Expr):
        yield ast.Pass()


def mutants(source):
    """Yield the source with one small thing changed, in every place."""
    tree = ast.parse(source)
    for parent in list(ast.walk(tree)):
        for name, value in ast.iter_fields(parent):
            for index, child in enumerate(value if isinstance(value, list) else [value]):
                for new in _replacements(child):
                    is_list = isinstance(value, list)
                    setattr(
                        parent, name, [*value[:index], new, *value[index + 1 :]] if is_list else new
                    )
                    yield ast.unparse(tree)
                    setattr(parent, name, value)
