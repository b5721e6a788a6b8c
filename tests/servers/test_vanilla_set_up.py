import asyncio
import json
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st

from colony.errors import BadInput
from colony.servers.vanilla import properties
from colony.servers.vanilla.home import Home
from colony.servers.vanilla.plan import ServerRequest, prepare
from colony.servers.vanilla.process import running

OWN = "# mine\nmotd=Caf\\u00e9\nonline-mode=true\nrcon.password=hunter2\npause-when-empty-seconds=-1\n"


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "server")


def plan(home, answer=None, told=None, **order):
    tell = [].append if told is None else told.append
    return prepare(ServerRequest(home.path, **{"accept_eula": True} | order), lambda _: answer, tell)


def start_and_stop(planned):
    async def play():
        async with running(planned, lambda _: None) as vanilla:
            pass
        return vanilla

    return asyncio.run(play())


def test_a_jar_is_fetched_through_mishaps_and_then_comes_from_the_cache(mojang, home):
    mojang.mishaps, told = [503, "cut", "garbled"], []
    jar = plan(home, told=told).jar
    assert jar.read_bytes() == mojang.files["/server.jar"]
    assert sum("Trying again" in line for line in told) == 3
    assert told[-1].strip() == "100%"
    mojang.asked.clear()
    plan(home)
    assert mojang.asked == []
    jar.write_bytes(b"rotten")
    assert plan(home).jar.read_bytes() == mojang.files["/server.jar"]


@pytest.mark.parametrize(("mishaps", "words"), [(["garbled"] * 4, "checksum.*after 4 tries"), ([404], "HTTP 404")])
def test_a_bad_download_is_never_kept(mojang, home, tmp_path, mishaps, words):
    mojang.mishaps = mishaps
    with pytest.raises(BadInput, match=f"{words}.*--jar"):
        plan(home)
    assert {path.suffix for path in (tmp_path / "cache" / "minecraft").iterdir()} <= {".lock"}


def test_a_manifest_without_the_version_or_of_another_form_is_named(mojang, home):
    with pytest.raises(BadInput, match=r"does not list Minecraft 1\.21\.8"):
        plan(home, version="1.21.8")
    mojang.files["/manifest.json"] = b"<html>Sign in to the hotel's network"
    with pytest.raises(BadInput, match="not in the form of Mojang's manifest"):
        plan(home)


@pytest.mark.parametrize(("answer", "words"), [(None, "add --accept-eula"), (False, "not accepted")])
def test_nothing_is_fetched_or_written_until_the_eula_is_accepted(mojang, home, answer, words):
    with pytest.raises(BadInput, match=words):
        plan(home, answer, accept_eula=False)
    assert (mojang.asked, home.path.exists()) == ([], False)


@pytest.mark.parametrize("version", ["17.0.15", "1.8.0_392"])
def test_an_old_java_is_refused_before_the_download(mojang, java, home, version):
    java(version)
    with pytest.raises(BadInput, match=f"needs Java 21, and .* is Java {version}.*JAVA_BIN"):
        plan(home)
    assert mojang.asked == []


def test_an_own_jar_brings_its_version(java, jar, home, tmp_path):
    assert plan(home, jar=jar("1.21.8")).version == "1.21.8"
    (tmp_path / "page.jar").write_text("<html>")
    for order, words in (
        ({"jar": jar("1.21.8"), "version": "1.21.4"}, "Leave out --mc-version"),
        ({"jar": jar("1.20.1")}, r"plays Minecraft 1\.21\.4, "),
        ({"jar": tmp_path / "page.jar"}, "is not a jar"),
        ({"jar": tmp_path / "none.jar"}, "Cannot read"),
    ):
        with pytest.raises(BadInput, match=words):
            plan(home, **order)


def test_a_jar_of_a_patch_is_joined_as_its_release(java, jar, home):
    java("25")
    assert plan(home, jar=jar("26.1.2")).version == plan(home, jar=jar("26.1.2"), version="26.1").version == "26.1"


def test_a_world_of_unknown_version_is_not_converted_to_the_default(mojang, home):
    (home.path / "world").mkdir(parents=True)
    (home.path / "world" / "level.dat").write_bytes(b"damaged")
    with pytest.raises(BadInput, match="Name it with --mc-version"):
        plan(home)
    assert plan(home, version="1.21.4").version == "1.21.4"


def test_a_new_server_gets_a_colonys_settings_and_no_key(java, jar, home, monkeypatch):
    monkeypatch.setenv("COLONY_API_KEY", "secret")
    vanilla = start_and_stop(plan(home, True, accept_eula=False, jar=jar(), players=40, seed=7))
    needed = {"hardcore": "true", "online-mode": "false", "server-ip": "127.0.0.1", "spawn-protection": "0"}
    needed |= {"pause-when-empty-seconds": "0", "enable-rcon": "true", "max-players": "50", "level-seed": "7"}
    assert needed.items() <= home.properties.items()
    assert len(vanilla.rcon[1]) == 32
    assert home.properties_file.stat().st_mode & 0o077 == 0
    assert "COLONY_API_KEY" not in json.loads((home.path / "seen.json").read_text())["environment"]
    assert vanilla.trouble is None
    assert plan(home, accept_eula=False, jar=jar()).changes == {}


def test_a_world_keeps_its_land_and_version(mojang, jar, home):
    start_and_stop(plan(home, jar=jar("1.21.8")))
    mojang.publish("1.21.8")
    assert plan(home).version == "1.21.8"
    for order, words in (({"seed": 1}, "its own land"), ({"version": "1.21.11"}, "would convert it")):
        with pytest.raises(BadInput, match=words):
            plan(home, **order)
    (home.path / "bukkit.yml").touch()
    with pytest.raises(BadInput, match=r"Paper.*--jar"):
        plan(home)


def test_own_settings_are_changed_only_when_asked_and_a_copy_is_kept(java, jar, home):
    home.path.mkdir()
    home.properties_file.write_text(OWN)
    with pytest.raises(BadInput, match=r"(?s)online-mode: 'true', to be 'false'.*--update-properties") as refused:
        plan(home, jar=jar(), rcon_password="swordfish")
    assert not any(word in str(refused.value) for word in ("hunter2", "swordfish", "pause"))
    assert plan(home, False, jar=jar()).changes == plan(home, jar=jar(), update_properties=False).changes == {}
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    start_and_stop(plan(home, True, jar=jar(), port=port))
    assert (home.path / "server.properties.old-1").read_text() == OWN
    assert home.properties_file.read_text().startswith(OWN.replace("online-mode=true", "online-mode=false"))


@given(st.just(OWN) | st.text("ab=:#! \t\r\n\\é"), st.text())
def test_a_setting_is_read_as_it_was_written_and_no_other_changes(before, value):
    changes = {"a": value, "rcon.password": value}
    assert properties.read(properties.amended(before.encode(), changes)) == properties.read(before.encode()) | changes


@pytest.mark.parametrize(
    ("content", "settings"),
    [
        ("level-name=Café".encode(), {"level-name": "Café"}),
        ("level-name=Café".encode("latin-1"), {"level-name": "Café"}),
        (rb"level-name : Caf\u00e9\t\ud83d\ude00", {"level-name": "Café\t😀"}),
        (b"motd=one \\\r\n   online-mode=false\rpvp true", {"motd": "one online-mode=false", "pvp": "true"}),
        (b"# not carried on \\\na\\ b=c\\\\\nd", {"a b": "c\\", "d": ""}),
    ],
)
def test_settings_are_read_as_java_reads_them(content, settings):
    assert properties.read(content) == settings


def test_a_users_files_in_the_servers_folder_are_kept(java, jar, home):
    home.path.mkdir()
    theirs = {"console.log": "last week's crash", "server.tmp": "notes", "eula.txt": "# mine\neula=false\n"}
    for name, text in theirs.items():
        (home.path / name).write_text(text)
    for _ in range(2):
        start_and_stop(plan(home, jar=jar()))
    assert [path.read_text() for path in home.path.glob("console.log.*")] == ["last week's crash"]
    assert [(home.path / name).read_text() for name in ("server.tmp", "eula.txt")] == ["notes", "# mine\neula=true\n"]


def test_a_port_in_use_is_explained(java, jar, home):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(BadInput, match=r"port is in use.*--port"):
        start_and_stop(plan(home, jar=jar(), port=taken.getsockname()[1]))


@pytest.mark.parametrize(
    ("last_words", "words"),
    [
        ("java.lang.OutOfMemoryError: Java heap space", "-Xmx4G"),
        ("DirectoryLock$LockException: /w/./world/session.lock: already locked", "Another server has this world"),
        ("[12:00:00 WARN]: Unable to initialise RCON on 127.0.0.1:1", "RCON's port is in use"),
        ("[12:00:00 ERROR]: Odd \x1b[2J\n[12:00:00 INFO]: <Sam> OutOfMemoryError", r"console\.log:\n.*Odd \[2J$"),
    ],
)
def test_a_failed_start_is_explained_from_the_log(java, jar, home, last_words, words):
    with pytest.raises(BadInput, match=words):
        start_and_stop(plan(home, jar=jar(role=last_words)))
