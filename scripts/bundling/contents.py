"""What a bundle needs and PyInstaller cannot find by following imports, read from what pip installed."""

from importlib.machinery import EXTENSION_SUFFIXES
from importlib.metadata import Distribution, PackagePath, distribution

from packaging.requirements import Requirement

PROJECT = "fruitflip"
IMPORT_BY_NAME = (PROJECT, "pyglet")  # Some of their modules are named only at run time.
SOURCE_SUFFIXES = (".py", ".pyc", ".pyi", ".pyx", ".pxd", ".pxi", ".c", ".h", ".typed")
READ_AS_SOURCE = "migrations"  # Alembic lists this folder, and runs the files in it.


def distributions(name: str = PROJECT) -> dict[str, Distribution]:
    """Give a distribution and all that it needs on this system, by name."""
    found = {distribution(name).name: distribution(name)}
    for requirement in map(Requirement, distribution(name).requires or ()):
        if requirement.marker is None or requirement.marker.evaluate({"extra": ""}):
            found |= distributions(requirement.name)
    return found


def _is_compiled(file: PackagePath) -> bool:
    """Tell whether a file is an extension module, or a library beside one."""
    return file.name.endswith(tuple(EXTENSION_SUFFIXES)) or bool({".so", ".dll", ".dylib"} & {*file.suffixes})


def _is_in_package(file: PackagePath) -> bool:
    """Tell whether a file can be imported or read as a resource, unlike a command or metadata."""
    return "." not in file.parts[0] or (len(file.parts) == 1 and _is_compiled(file))


def hidden_modules() -> list[str]:
    """Name the modules that no import statement may name. Those of compiled code cannot be followed."""
    return [
        ".".join([*file.parent.parts, file.name.partition(".")[0]]).removesuffix(".__init__")
        for name, found in distributions().items()
        for file in filter(_is_in_package, found.files or ())
        if file.name.endswith(tuple(EXTENSION_SUFFIXES)) or (name in IMPORT_BY_NAME and file.suffix == ".py")
        if not file.name.startswith("__main__")
    ]


def data_files() -> list[tuple[str, str]]:
    """Give each package's data and each distribution's version, as a file and its folder in the bundle."""
    return [
        (str(file.locate()), str(file.parent))
        for found in distributions().values()
        for file in found.files or ()
        if _is_data(file) or file.match("*.dist-info/METADATA")
    ]


def _is_data(file: PackagePath) -> bool:
    """Tell whether a package reads a file, as opposed to importing it."""
    is_source = file.suffix in SOURCE_SUFFIXES and not (READ_AS_SOURCE in file.parts and file.suffix == ".py")
    return _is_in_package(file) and not is_source and not _is_compiled(file)
