import hashlib
import http.server
import io
import json
import os
import shlex
import sys
import threading
import zipfile
from pathlib import Path

import pytest

import recipes


def jar_of(version="1.21.4", role="idle"):
    with io.BytesIO() as file:
        with zipfile.ZipFile(file, "w") as jar:
            jar.writestr("version.json", json.dumps({"id": version, "java_version": 21}))
            jar.writestr("role", role)
        return file.getvalue()


@pytest.fixture
def jar(tmp_path):
    def write(version="1.21.4", role="idle"):
        (path := tmp_path / f"own-{version}.jar").write_bytes(jar_of(version, role))
        return path

    return write


@pytest.fixture
def java(tmp_path, monkeypatch, runtime):
    """Installs the stand-in as Java 21. Call it to be another version."""
    path, stand_in = tmp_path / "java", Path(__file__).with_name("stand_in.py")
    (cache := tmp_path / "cache").mkdir()
    (cache / runtime.modules.parent.name).symlink_to(runtime.modules.parent)
    needs = {"PYTHONPATH": Path(recipes.__file__).parents[1], "COLONY_CACHE_DIR": cache}
    needs["NODE_BIN"] = runtime.node.path
    command = shlex.join(["env", *(f"{name}={value}" for name, value in needs.items()), sys.executable, str(stand_in)])

    def install(version):
        says = f"echo 'openjdk version \"{version}\" 2025-04-15' >&2"
        path.write_text(f'#!/bin/sh\nif [ "$1" = -version ]; then {says}; else exec {command} "$@"; fi\n')
        path.chmod(0o755)

    install("21.0.7")
    monkeypatch.setenv("JAVA_BIN", str(path))
    monkeypatch.setenv("COLONY_CACHE_DIR", str(cache))
    return install


class Mojang(http.server.ThreadingHTTPServer):
    """The manifest's format, on loopback. `mishaps` befall the next requests for the jar."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Answer)
        self.url, self.asked, self.mishaps = f"http://127.0.0.1:{self.server_port}", [], []
        self.publish("1.21.4")

    def publish(self, version, role="idle"):
        def link(path):
            return {"url": self.url + path, "sha1": hashlib.sha1(self.files[path]).hexdigest()}

        self.files = {"/server.jar": jar_of(version, role)}
        server = link("/server.jar") | {"size": len(self.files["/server.jar"])}
        details = {"downloads": {"server": server}, "javaVersion": {"majorVersion": 21}}
        self.files["/details.json"] = json.dumps(details).encode()
        versions = [{"id": version, "type": "release", **link("/details.json")}]
        self.files["/manifest.json"] = json.dumps({"latest": {"release": version}, "versions": versions}).encode()


class Answer(http.server.BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        body, mishaps = self.server.files[self.path], self.server.mishaps
        mishap = mishaps.pop(0) if mishaps and self.path == "/server.jar" else None
        self.send_response(mishap if isinstance(mishap, int) else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write({"cut": body[:50], "garbled": body[::-1]}.get(mishap, body))

    def log_message(self, *_):
        pass


@pytest.fixture
def mojang(monkeypatch, java):
    with Mojang() as server:
        threading.Thread(target=server.serve_forever, args=(0.02,)).start()
        monkeypatch.setitem(os.environ, "COLONY_MC_MANIFEST", f"{server.url}/manifest.json")
        monkeypatch.setattr("colony.servers.vanilla.jars._PAUSES", lambda _: 0)
        yield server
        server.shutdown()
