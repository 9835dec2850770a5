"""Plants a fault in loaded code, by giving its function the code of the really edited source.

Only the outermost function around the edit is compiled. Decorators, defaults and references
held elsewhere stay as they are, since the function object does.
"""

from __future__ import annotations
import __future__

import ast
import gc
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib.util import decode_source
from types import CodeType, FunctionType
from typing import Any

from .default_swap import Swap, swap_defaults
from .tracing import ScoredFiles


@dataclass(frozen=True)
class Definition:
    first_line: int
    last_line: int
    classes: tuple[str, ...]


class CodeSwapper:
    def __init__(self, files: ScoredFiles) -> None:
        self._original_root = os.environ["PROCTOR_ORIGINAL_ROOT"]
        self._outlines: dict[str, tuple[list[str], list[Definition]]] = {}
        self._last: tuple[int, list[Swap] | None] = -1, None
        self._functions: dict[str, list[FunctionType]] = {}
        gc.unfreeze()  # frozen objects are not listed
        for thing in gc.get_objects():
            if type(thing) is FunctionType and (file := files.of(thing.__code__)):
                self._functions.setdefault(file, []).append(thing)

    def prepare(self, fault: dict[str, Any]) -> list[Swap] | None:
        """None when only loading again can plant the fault."""
        if self._last[0] != fault["site"]:
            self._last = fault["site"], self._swaps(fault)
        return self._last[1]

    def _swaps(self, fault: dict[str, Any]) -> list[Swap] | None:
        file, line = fault["file"], fault["line"]
        if file not in self._functions:
            return []
        original, definitions = self._outline(file)
        around = next((d for d in definitions if d.first_line <= line <= d.last_line), None)
        if around is None:
            return []
        loaded = [
            function
            for function in self._functions[file]
            if around.first_line <= function.__code__.co_firstlineno <= around.last_line
        ]
        if not loaded:
            return None
        lines = [*original[: line - 1], *fault["editedLines"], *original[fault["lastLine"] :]]
        growth = len(lines) - len(original)
        text = _text_of(lines, around, growth)
        if fault["isDefault"]:
            own = [f for f in loaded if f.__code__.co_firstlineno == around.first_line]
            if len(own) != 1:
                return None
            return swap_defaults(own[0], _text_of(original, around, 0), text)
        try:
            edited = list(_compile(text, loaded[0].__code__))
        except SyntaxError:
            return None

        swaps: list[Swap] = []
        for function in loaded:
            old = function.__code__
            first_line = old.co_firstlineno + (growth if old.co_firstlineno > line else 0)
            twins = [
                c for c in edited if (c.co_name, c.co_firstlineno) == (old.co_name, first_line)
            ]
            if len(twins) != 1 or twins[0].co_freevars != old.co_freevars:
                return None
            swaps.append((function, "__code__", twins[0]))
        return swaps

    def _outline(self, file: str) -> tuple[list[str], list[Definition]]:
        if file not in self._outlines:
            lines = _read_lines(os.path.join(self._original_root, file))
            definitions = list(_definitions(ast.parse("\n".join(lines)), ()))
            self._outlines[file] = lines, definitions
        return self._outlines[file]


@contextmanager
def swapped(swaps: list[Swap]) -> Iterator[None]:
    originals = [(function, name, getattr(function, name)) for function, name, _ in swaps]
    for swap in swaps:
        setattr(*swap)
    yield
    for swap in originals:
        setattr(*swap)


def _read_lines(path: str) -> list[str]:
    with open(path, "rb") as file:
        return decode_source(file.read()).split("\n")


def _definitions(node: ast.AST, classes: tuple[str, ...]) -> Iterator[Definition]:
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (ast.FunctionDef, ast.AsyncFunctionDef)):
            first = min([child.lineno, *(decorator.lineno for decorator in child.decorator_list)])
            yield Definition(first, child.end_lineno or first, classes)
        elif isinstance(child, ast.ClassDef):
            yield from _definitions(child, (*classes, child.name))
        elif not isinstance(child, ast.expr):
            yield from _definitions(child, classes)


def _text_of(lines: list[str], at: Definition, growth: int) -> str:
    """One definition on its own lines, in its classes for super() and private names."""
    body = lines[at.first_line - 1 : at.last_line + growth]
    indent = re.split(r"\S", body[0], maxsplit=1)[0]
    headers = [f"{indent[:depth]}class {name}:" for depth, name in enumerate(at.classes)]
    if indent and not headers:
        headers = ["if True:"]
    return "\n" * (at.first_line - 1 - len(headers)) + "\n".join([*headers, *body, ""])


def _compile(text: str, like: CodeType) -> Iterator[CodeType]:
    flags = like.co_flags & __future__.annotations.compiler_flag
    return _nested(compile(text, like.co_filename, "exec", flags, dont_inherit=True))


def _nested(code: CodeType) -> Iterator[CodeType]:
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield constant
            yield from _nested(constant)
