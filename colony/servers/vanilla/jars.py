"""A server's jar: Mojang's, through the version manifest and a cache, or the user's own."""

import hashlib
import os
import zipfile
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, TypeVar

import httpx
from filelock import FileLock
from pydantic import AliasPath, BaseModel, Field, ValidationError
from tenacity import Retrying, retry_if_exception_type, stop_after_attempt, wait_exponential

from colony.errors import BadInput
from colony.servers.vanilla.java import java_for
from colony.servers.vanilla.set_aside import old_name
from node_bridge.process.held_files import rename
from node_bridge.process.runtime import cache_folder
from primitives.base.words import clipped, printable
from recipes import VERSIONS

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)

_MANIFEST = "https://piston-meta.mojang.com/mc/game/version_manifest_v2.json"
_TRIES = 4
_PAUSES = wait_exponential(0.5)
_SILENT_SECONDS = 30
_LONGEST_JSON = 2**23


@dataclass(frozen=True)
class Jar:
    """`version` and `java` are None if the jar does not say."""

    path: Path
    version: str | None = None
    java: int | None = None


class _Listed(BaseModel):
    id: str
    url: str
    sha1: str


class _Manifest(BaseModel):
    versions: list[_Listed]


class _Download(BaseModel):
    url: str
    sha1: str
    size: int = Field(gt=0, lt=2**30)


class _Details(BaseModel):
    server: _Download = Field(validation_alias=AliasPath("downloads", "server"))
    java: int | None = Field(None, validation_alias=AliasPath("javaVersion", "majorVersion"))


class _Receipt(BaseModel):
    """Kept beside a fetched jar, so that it can be checked and used without the network."""

    format_version: Literal[1] = 1
    sha1: str
    java: int


class _Label(BaseModel):
    """`version.json` inside vanilla's and Paper's jars."""

    id: str
    java_version: int | None = None


class _Passing(Exception):
    """A fault that the next try may not have."""


def jars_folder() -> Path:
    return cache_folder() / "minecraft"


def own_jar(path: Path) -> Jar:
    try:
        with zipfile.ZipFile(path) as jar:
            if "version.json" not in jar.namelist():
                return Jar(path.absolute())
            if "net/minecraft/client/main/Main.class" in jar.namelist():
                raise BadInput(f"{path} is the game itself. --jar takes a server's jar.")
            with jar.open("version.json") as file:
                label = _Label.model_validate_json(file.read(_LONGEST_JSON))
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    except (zipfile.BadZipFile, zlib.error):
        raise BadInput(f"{path} is not a jar, or only part of one. Download it again.") from None
    except ValidationError:
        return Jar(path.absolute())
    return Jar(path.absolute(), label.id, label.java_version)


def mojang_jar(version: str, check_java: Callable[[int], None], tell: Callable[[str], None]) -> Path:
    """`check_java` hears which Java it needs before anything large is fetched."""
    assert version in VERSIONS, "it names a file"
    jar, receipt = jars_folder() / f"server-{version}.jar", jars_folder() / f"server-{version}.json"
    try:
        jar.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(jar.with_suffix(".lock")):
            if kept := _kept(jar, receipt):
                check_java(kept.java)
                return jar
            # A proxy from the environment cannot reach a mirror on loopback.
            direct: dict[str, httpx.BaseTransport | None] = {"all://127.0.0.1": None, "all://localhost": None}
            with httpx.Client(timeout=_SILENT_SECONDS, follow_redirects=True, mounts=direct) as client:
                mojang = _Mojang(client, tell)
                details = mojang.details(version)
                check_java(java := details.java or java_for(version))
                tell(f"Fetching Minecraft {version}'s server ({details.server.size / 1e6:.0f} MB) into {jar.parent}")
                if jar.exists() and not receipt.exists():
                    rename(jar, old_name(jar))
                mojang.download(details.server, jar)
            receipt.write_text(_Receipt(sha1=details.server.sha1, java=java).model_dump_json(), encoding="utf-8")
    except OSError as error:
        raise BadInput(f"Cannot keep the server's jar in {jar.parent}: {error.strerror}.") from None
    return jar


def _kept(jar: Path, receipt: Path) -> _Receipt | None:
    try:
        kept = _Receipt.model_validate_json(receipt.read_bytes())
        with jar.open("rb") as file:
            return kept if hashlib.file_digest(file, "sha1").hexdigest() == kept.sha1 else None
    except (FileNotFoundError, ValidationError):
        return None


@dataclass(frozen=True)
class _Mojang:
    client: httpx.Client
    tell: Callable[[str], None]

    def details(self, version: str) -> _Details:
        url = os.environ.get("COLONY_MC_MANIFEST") or _MANIFEST
        listed = next((each for each in self._read(url, _Manifest).versions if each.id == version), None)
        if listed is None:
            raise BadInput(f"The manifest at {url} does not list Minecraft {version}.")
        return self._read(listed.url, _Details, listed.sha1)

    def download(self, wanted: _Download, jar: Path) -> None:
        draft = jar.with_suffix(".part")

        def attempt() -> None:
            with draft.open("wb") as file:

                def keep(chunk: bytes) -> None:
                    before = 5 * file.tell() // wanted.size
                    file.write(chunk)
                    if (fifths := 5 * file.tell() // wanted.size) > before:
                        self.tell(f"  {20 * fifths}%")

                self._fetch(wanted.url, keep, wanted.size, wanted.sha1)

        try:
            self._insist(wanted.url, attempt)
            rename(draft, jar)
        finally:
            draft.unlink(missing_ok=True)

    def _read(self, url: str, form: type[M], sha1: str | None = None) -> M:
        def attempt() -> bytearray:
            body = bytearray()
            self._fetch(url, body.extend, _LONGEST_JSON, sha1)
            return body

        try:
            return form.model_validate_json(self._insist(url, attempt))
        except ValidationError:
            raise _failed(url, "it is not in the form of Mojang's manifest") from None

    def _fetch(self, url: str, keep: Callable[[bytes], None], longest: int, sha1: str | None) -> None:
        digest, size = hashlib.sha1(), 0
        try:
            with self.client.stream("GET", url) as response:
                if response.is_server_error or response.status_code in (408, 429):
                    raise _Passing(f"HTTP {response.status_code}")
                if not response.is_success:
                    raise _failed(url, f"HTTP {response.status_code}")
                for chunk in response.iter_bytes():
                    if (size := size + len(chunk)) > longest:
                        raise _Passing("it is longer than it should be")
                    digest.update(chunk)
                    keep(chunk)
        except (httpx.InvalidURL, httpx.UnsupportedProtocol):
            raise _failed(url, "that is no web address") from None
        except httpx.HTTPError as error:
            raise _Passing(clipped(printable(str(error)), 120) or type(error).__name__) from None
        if sha1 and digest.hexdigest() != sha1:
            raise _Passing("its checksum is not the manifest's")

    def _insist(self, url: str, attempt: Callable[[], T]) -> T:
        retrying = Retrying(
            retry=retry_if_exception_type(_Passing),
            stop=stop_after_attempt(_TRIES),
            wait=_PAUSES,
            before_sleep=lambda state: self.tell(f"Trying again: {state.outcome and state.outcome.exception()}"),
            reraise=True,
        )
        try:
            return retrying(attempt)
        except _Passing as fault:
            raise _failed(url, f"{fault}, after {_TRIES} tries") from None


def _failed(url: str, why: str) -> BadInput:
    return BadInput(f"Could not fetch {printable(url)}: {why}. Try later, or give a server's jar with --jar.")
