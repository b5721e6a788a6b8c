"""Finds the files of a Minecraft save, in a folder or a zip. Node reads them."""

import contextlib
import os
import re
import zipfile
from collections import defaultdict
from collections.abc import Callable, Mapping
from pathlib import Path, PurePath, PurePosixPath

from colony.errors import BadInput
from node_bridge.server.save_source import SaveSource
from primitives.base.words import listed, printable, quoted

Spot = tuple[float, float] | tuple[float, float, float]
"""X and z, or x, y and z."""

_File = Path | zipfile.ZipInfo
_Listing = Callable[[PurePath], Mapping[str, _File | None]]
"""What a folder holds, by name. A folder within it is None."""

_REGION = re.compile(r"r\.-?\d{1,5}\.-?\d{1,5}\.mca")
_OVERSIZED_CHUNK = re.compile(r"c\.-?\d+\.-?\d+\.mcc")
_OVERWORLD = PurePosixPath("dimensions/minecraft/overworld")
"""Where it is since 26.1. Before, it was the save's own folder."""
_NOT_SAVES = ("__MACOSX", "entities", "poi", "DIM-1", "DIM1", "dimensions")
_DEPTH = 3
_MOST_FOLDERS = 2000
_EDGE = 29_999_984
_ENCRYPTED = 0x1


def parse_spawn(text: str) -> Spot:
    """Also as the game's debug screen shows a position: 100.5 / 64 / -20.3."""
    number = r"([-+]?\d{1,9}(?:\.\d{1,20})?)"
    gap = r"(?:\s*[,/]\s*|\s+)"
    found = re.fullmatch(
        rf"{number}{gap}{number}(?:{gap}{number})?", text.replace("\N{MINUS SIGN}", "-").strip(" ()[]")
    )
    if not found:
        raise BadInput(f"--spawn takes X,Z or X,Y,Z, such as -100,20, not {quoted(text)}.")
    x, second, third = (None if each is None else float(each) for each in found.groups())
    assert x is not None and second is not None
    spot: Spot = (x, second) if third is None else (x, second, third)
    if max(abs(spot[0]), abs(spot[-1])) > _EDGE or (third is not None and not -64 < second < 319):
        raise BadInput(f"--spawn {quoted(text)} is outside the world, whose y runs from -64 to 319.")
    return spot


def save_path(given: str | os.PathLike[str], folder: Path = Path()) -> Path:
    """In a form that means the same from any folder."""
    if not os.fspath(given) or "\0" in os.fspath(given):
        raise BadInput("--world takes the path of a Minecraft save.")
    try:
        path = os.path.realpath(folder / os.path.expanduser(given))  # noqa: PTH111 (Path raises for ~nobody)
        path.encode()  # The ledger and the run's save hold it as UTF-8.
    except UnicodeError:
        advice = "Use a UTF-8 locale, and names in UTF-8."
        raise BadInput(f"This locale cannot spell the save's path, {os.fspath(given)!a}. {advice}") from None
    return Path(path)


def find_save(given: str | os.PathLike[str], spawn: Spot | None = None) -> SaveSource:
    """`given` is a save's folder or zip, one that holds a single save, a folder of regions, or one region file."""
    path = save_path(given)
    shown = printable(str(path))
    try:
        if path.is_dir() or (path.name == "level.dat" and path.exists()):
            path = path if path.is_dir() else path.parent
            files = _files(_on_disk, _region_folder(_on_disk, path, shown))
        elif path.stat() and path.suffix.lower() in (".mca", ".mcr"):
            files = _one_region(path, shown)
        else:
            files = _zipped(path, shown)
    except FileNotFoundError:
        raise BadInput(f"There is no save at {shown}: no such file or folder.") from None
    except OSError as error:
        raise BadInput(f"Cannot read the save at {shown}: {error.strerror}.") from None
    return SaveSource(path, files, spawn)


def refuse_inside(source: SaveSource | None, folder: Path | None, option: str = "--out") -> None:
    """Nothing is written to a save, not even beside its files."""
    level = source and source.files.get("level.dat")
    if folder and isinstance(level, Path) and Path(os.path.realpath(folder)).is_relative_to(level.parent):
        raise BadInput(f"{printable(str(folder))} is inside the save, which is only read. Give another as {option}.")


def _on_disk(folder: PurePath) -> dict[str, _File | None]:
    with contextlib.suppress(FileNotFoundError, NotADirectoryError), os.scandir(folder) as entries:
        return {e.name: None if e.is_dir() else Path(e.path) for e in entries if e.is_dir() or e.is_file()}
    return {}


def _one_region(path: Path, shown: str) -> dict[str, _File]:
    if path.suffix.lower() == ".mcr":
        raise _too_old(shown)
    named = re.search(r"r\.-?\d{1,5}\.-?\d{1,5}", path.name)
    if not named or not path.is_file():
        raise BadInput(f"A region file's name says where it lies, as in r.0.-1.mca. Give {shown} its name back.")
    beside = _files(_on_disk, path.parent)
    others = {name: file for name, file in beside.items() if not name.startswith("region/r.")}
    return others | {f"region/{named[0]}.mca": path}


def _zipped(path: Path, shown: str) -> dict[str, _File]:
    """Members are only ever read into memory, so their names can lead nowhere."""
    try:
        if not path.is_file():
            raise zipfile.BadZipFile
        with zipfile.ZipFile(path) as archive:
            members = archive.infolist()
    except (zipfile.BadZipFile, NotImplementedError, ValueError):
        raise BadInput(f"{shown} is not a folder, a whole zip or an .mca file. Unpack any other archive.") from None
    folders: dict[PurePath, dict[str, _File | None]] = defaultdict(dict)
    for member in members:
        # Windows PowerShell 5 writes backslashes.
        name = PurePosixPath(member.filename.replace("\\", "/").lstrip("/"))
        if not member.filename.endswith(("/", "\\")) and len(name.parts) < 16:
            folders[name.parent][name.name] = member
            for parent in name.parents[:-1]:
                folders[parent.parent][parent.name] = None
    files = _files(folders.__getitem__, _region_folder(folders.__getitem__, PurePosixPath(), shown))
    for each in files.values():
        assert isinstance(each, zipfile.ZipInfo)
        if each.flag_bits & _ENCRYPTED:
            raise BadInput(f"{shown} has a password. Unpack it, and give the folder.")
        if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise BadInput(f"{shown} is packed by a method other than deflate. Unpack it, and give the folder.")
    return files


def _region_folder(listing: _Listing, top: PurePath, shown: str) -> PurePath:
    """Of the one save that is least deep in `top`."""
    folders = [top]
    for _ in range(_DEPTH + 1):
        found, saves, deeper = {}, [], []
        for folder in folders[:_MOST_FOLDERS]:
            with contextlib.suppress(*(() if folder == top else (PermissionError,))):
                names = listing(folder)
                places = (folder / _OVERWORLD / "region", folder / "region", folder)
                if regions := next((each for each in places if any(map(_REGION.fullmatch, listing(each)))), None):
                    found[folder] = regions
                saves += [folder] if "level.dat" in names or "levelname.txt" in names else []
                deeper += [folder / name for name in sorted(names) if names[name] is None and name not in _NOT_SAVES]
        if len(found) > 1:
            several = listed([quoted(str(each.relative_to(top))) for each in found][:5])
            raise BadInput(f"{shown} holds {len(found)} saves, among them {several}. Give one of them.")
        if found:
            return found.popitem()[1]
        if saves:
            raise _without_regions(listing, saves[0], shown)
        folders = deeper
    raise BadInput(f"{shown} holds no Minecraft save: there is no level.dat, and no region file such as r.0.0.mca.")


def _without_regions(listing: _Listing, save: PurePath, shown: str) -> BadInput:
    if "db" in listing(save) or "levelname.txt" in listing(save):
        return BadInput(f"{shown} is a Bedrock Edition world. Only Java Edition's can be read, so convert it first.")
    if any(name.endswith(".mcr") for name in listing(save / "region")):
        return _too_old(shown)
    return BadInput(f"{shown} has a level.dat, but no .mca region files of the overworld.")


def _too_old(shown: str) -> BadInput:
    return BadInput(f"{shown} is from before Minecraft 1.2, and only saves of 1.18 or later can be read.")


def _files(listing: _Listing, regions: PurePath) -> dict[str, _File]:
    """The rest of the save is looked for only round a folder that the game would have named so."""

    def chunk_files(folder: PurePath, under: str) -> dict[str, _File | None]:
        held = listing(folder)
        return {f"{under}/{n}": held[n] for n in sorted(held) if _REGION.fullmatch(n) or _OVERSIZED_CHUNK.fullmatch(n)}

    files = chunk_files(regions, "region")
    if regions.name == "region":
        land = regions.parent
        root = land.parents[2] if land.parts[-3:] == _OVERWORLD.parts else land
        files |= chunk_files(land / "entities", "entities")
        files |= {name: listing(root).get(name) for name in ("level.dat", "level.dat_old")}
        files["world_clocks.dat"] = listing(root / "data" / "minecraft").get("world_clocks.dat")
    return {name: file for name, file in files.items() if file is not None}
