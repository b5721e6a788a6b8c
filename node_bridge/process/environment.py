"""What child processes inherit. Each gets a list of variables and no others, so that no key or password reaches it."""

import contextlib
import os
import re
from collections.abc import Iterable
from pathlib import Path

_SYSTEM = r"PATH|HOME|LANG|TZ|TMPDIR|TEMP|TMP|SYSTEM(ROOT|DRIVE)|WINDIR|PROGRAMDATA|USERPROFILE|LD_LIBRARY_PATH"
_FOLDERS = r"XDG_\w+|(LOCAL)?APPDATA|COMSPEC|PATHEXT"
_NETWORK = r"(HTTPS?|ALL|NO)_PROXY|SSL_CERT_(FILE|DIR)"
_PYTHON = r"PYTHON\w+|LC_\w+|VIRTUAL_ENV|NODE_BIN|COLONY_(BLUEPRINTS|CACHE_DIR|DATA_DIR)"
_NPM = r"NPM_CONFIG_\w+|NODE_EXTRA_CA_CERTS|NODE_OPTIONS"


def node_environment() -> dict[str, str]:
    return _only(_SYSTEM)


def python_environment(*, online: bool = False, keys: Iterable[str] = ()) -> dict[str, str]:
    """For a process of our own. One that is `online` gets the proxy's settings, and `keys` are variables' names."""
    return _only(_SYSTEM, _FOLDERS, _PYTHON, *[_NETWORK] * online, *map(re.escape, keys))


def npm_environment() -> dict[str, str]:
    """With what npm's own settings refer to, such as the token for a private registry."""
    environment = _only(_SYSTEM, _FOLDERS, _NETWORK, _NPM)
    settings = " ".join(_only(r"NPM_CONFIG_\w+").values())
    for file in ("~/.npmrc", *_only(r"NPM_CONFIG_(USER|GLOBAL)CONFIG").values()):
        with contextlib.suppress(OSError, RuntimeError):
            settings += Path(file).expanduser().read_text(encoding="utf-8", errors="replace")
    return environment | _only(*re.findall(r"\$\{(\w+)\??\}", settings))


def _only(*patterns: str) -> dict[str, str]:
    wanted = re.compile("|".join(patterns), re.IGNORECASE)
    return {name: value for name, value in os.environ.items() if wanted.fullmatch(name)}
