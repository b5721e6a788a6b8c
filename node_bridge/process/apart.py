"""How a child is started so that neither Ctrl-C nor a closed terminal reaches it. It ends only as its parent says."""

import subprocess
from typing import TypedDict


class _Options(TypedDict):
    start_new_session: bool
    creationflags: int


APART = _Options(start_new_session=True, creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0))
"""For `Popen`: a session of its own, or on Windows a hidden console, which the child's own children share.

A new process group would not do there: closing a console ends every process on it.
"""
