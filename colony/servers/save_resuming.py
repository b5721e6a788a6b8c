"""Going on with a world that was played in a Minecraft save. Only its changes were kept, so the save is needed."""

import os
from collections.abc import Callable
from pathlib import Path

from colony.errors import BadInput
from colony.servers.minecraft_save import find_save, save_path
from node_bridge.errors import BadSave
from node_bridge.server.save_source import SaveSource, SourceRecord
from primitives.base.words import printable


def source_to_resume(
    saved_world: Path | None, given: str | os.PathLike[str] | None, tell: Callable[[str], None]
) -> SaveSource | None:
    """None if it had none. A save that has moved or changed is taken only if it is `given`."""
    try:
        record = SourceRecord.kept_in(saved_world) if saved_world else None
    except BadSave:
        return None  # The world says what is wrong as it starts.
    if record is None:
        if given is not None:
            raise BadInput("That world was not played in a Minecraft save, and has its own land. Leave out --world.")
        return None
    shown = printable(str(record.path))
    if given is None and not save_path(record.path).exists():
        raise BadInput(f"The Minecraft save that was played in is no longer at {shown}. Give its place as --world.")
    source = find_save(record.path if given is None else given)
    if changed := source.changed(record.stamps):
        files = f"{len(changed)} of the {len(record.stamps)} region files that were read, such as {changed[0]}"
        news = f"The Minecraft save at {printable(str(source.path))} has changed since it was played in: {files}."
        if given is None:
            raise BadInput(f"{news} Give a copy of it as it was as --world, or this path to go on in it as it is.")
        tell(f"{news} What the residents changed is laid over it as it is.")
    return source
