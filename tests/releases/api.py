"""What `fruitflip_shared` offers. A release keeps that in tests/fixtures/api."""

import ast
import inspect
import pkgutil
from importlib import import_module


def shape_of(value):
    """Give a function's argument names, or a class's public members with theirs; for anything else, None."""
    if inspect.isclass(value):
        own = (name for name in vars(value) if not name.startswith("_") or name == "__init__")
        names = [*own, *getattr(value, "__members__", ())]
        return {name: _arguments(getattr(value, name)) for name in sorted(names)}
    return _arguments(value)


def _arguments(value):
    return list(inspect.signature(value).parameters) if inspect.isfunction(value) else None


def defined_in(module):
    for node in ast.parse(inspect.getsource(module)).body:
        for target in getattr(node, "targets", [getattr(node, "target", node)]):
            name = getattr(target, "id", getattr(target, "name", "_"))
            if not name.startswith("_"):
                yield name


def offered():
    package = import_module("fruitflip_shared")
    found = pkgutil.walk_packages(package.__path__, "fruitflip_shared.")
    modules = [import_module(module.name) for module in found if "._" not in module.name]
    return {m.__name__: {name: shape_of(getattr(m, name)) for name in defined_in(m)} for m in modules}
