"""What a test could say of a value: the whole of it, or its public parts."""

from __future__ import annotations

import itertools
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sized
from contextlib import suppress
from functools import cache, cached_property
from types import MemberDescriptorType, ModuleType
from typing import Any

from .literals import literal
from .names import PLAIN, imports_as_json
from .origins import is_products

View = dict[str, Any]
# Runs some of the product's code, such as a property.
Read = Callable[[Callable[[], Any]], Any]
Part = tuple[str, Callable[[], Any]]

_MAX_VIEWS = 60
_MAX_DEPTH = 3
_MAX_ITEMS = 50
_FIRST_ITEMS = 8
_ATTRIBUTE_KINDS = (property, cached_property, MemberDescriptorType)


def views_of(value: object, of: str | None, read: Read) -> list[View]:
    views: list[View] = []
    seen: dict[int, object] = {}
    waiting = deque([("$$", value, 0)])
    for _ in range(2 * _MAX_VIEWS):
        if not waiting or len(views) == _MAX_VIEWS:
            break
        through, part, depth = waiting.popleft()
        whole = view_of(part, of, through)
        views += whole
        if depth == 0 and _is_verdict(part):
            with suppress(Exception):
                views += view_of(read(lambda: bool(value)), of, "bool($$)")
        # An object's equality may pass over some of what it shows.
        if depth < _MAX_DEPTH and id(part) not in seen and (not whole or is_products(type(part))):
            seen[id(part)] = part
            for template, action in _parts(part, depth):
                with suppress(Exception):
                    waiting.append((template.replace("$$", through, 1), read(action), depth + 1))
    return views


def view_of(value: object, of: str | None, through: str) -> list[View]:
    """The whole of it, if it can be written."""
    written = literal(value)
    if written is None:
        return []
    imports = {"imports": imports_as_json(written.imports)} if written.imports else {}
    return [{"of": of, "through": through, "value": written.text, **imports}]


def _is_verdict(value: object) -> bool:
    """A validator may return True or a failure that is falsy, which compare only by their truth."""
    kind = type(value)
    return kind is bool or (is_products(kind) and hasattr(kind, "__bool__"))


def _parts(value: Any, depth: int) -> Iterator[Part]:
    kind = type(value)
    if isinstance(value, (type, ModuleType)):
        return
    if kind in PLAIN:
        yield from _plain_parts(value)
        return
    if isinstance(value, Iterator):
        yield "list($$)", lambda: _all_of(value)
        return
    if is_products(kind) or callable(value) or kind.__name__ == "Namespace":
        for name in _public_attributes(value):
            yield f"$$.{name}", lambda name=name: getattr(value, name)  # type: ignore[misc]
    if isinstance(value, Sized):
        yield "len($$)", lambda: len(value)
    if isinstance(value, Mapping):
        yield "dict($$)", lambda: dict(_all_of(value.items()))
    elif isinstance(value, Iterable):
        yield "list($$)", lambda: _all_of(value)
    if hasattr(kind, "getvalue"):
        yield "$$.getvalue()", value.getvalue
    if any("__str__" in vars(each) for each in kind.__mro__[:-1]):
        yield "str($$)", lambda: str(value)
    if depth > 0:
        return
    if callable(value):
        yield "$$.__name__", lambda: value.__name__
    else:
        yield "type($$).__name__", lambda: kind.__name__
    if is_products(kind):
        yield "repr($$)", lambda: repr(value)


def _plain_parts(value: Any) -> Iterator[Part]:
    if not isinstance(value, Sized):
        return
    yield "len($$)", lambda: len(value)
    if isinstance(value, (str, bytes)):
        yield "$$[:80]", lambda: value[:80]
        yield "$$[-80:]", lambda: value[-80:]
    elif isinstance(value, (list, tuple, dict)):
        keys = value if isinstance(value, dict) else range(len(value))
        for key in itertools.islice(keys, _FIRST_ITEMS):
            written = literal(key)
            if written and not written.imports and "$$" not in written.text:
                yield f"$$[{written.text}]", lambda key=key: value[key]  # type: ignore[misc]


def _public_attributes(value: object) -> list[str]:
    kind: Any = type(value)
    names = dict.fromkeys([*getattr(value, "__dict__", ()), *_declared_attributes(kind)])
    return [name for name in names if str(name).isidentifier() and not name.startswith("_")]


@cache
def _declared_attributes(kind: type) -> list[str]:
    members = [member for each in kind.__mro__ for member in vars(each).items()]
    return [name for name, member in members if isinstance(member, _ATTRIBUTE_KINDS)]


def _all_of(items: Iterable[Any]) -> list[Any]:
    taken = list(itertools.islice(items, _MAX_ITEMS + 1))
    if len(taken) > _MAX_ITEMS:
        raise OverflowError
    return taken
