"""Plants a fault in a literal default, by giving the loaded function the edited value."""

from __future__ import annotations

import ast
from types import FunctionType
from typing import Any

Swap = tuple[FunctionType, str, Any]


def swap_defaults(function: FunctionType, original: str, edited: str) -> list[Swap] | None:
    """Takes the text of its definition. None when the function's defaults are not those written."""
    before, after = _defaults(original), _defaults(edited)
    named = function.__kwdefaults__ or {}
    values = [*(function.__defaults__ or ()), *named.values()]
    if not len(values) == len(before) == len(after):
        return None
    for index, (old, new) in enumerate(zip(before, after, strict=True)):
        if ast.dump(old) != ast.dump(new):
            # Compiled, so that a string is interned as it would be in the module.
            values[index] = eval(compile(ast.Expression(new), "<default>", "eval"), {})
    split = len(values) - len(named)
    return [
        (function, "__defaults__", tuple(values[:split]) or None),
        (function, "__kwdefaults__", dict(zip(named, values[split:], strict=True)) or None),
    ]


def _defaults(definition: str) -> list[ast.expr]:
    nodes = ast.walk(ast.parse(definition))
    args = next(n.args for n in nodes if isinstance(n, (ast.FunctionDef, ast.AsyncFunctionDef)))
    return [*args.defaults, *(value for value in args.kw_defaults if value)]
