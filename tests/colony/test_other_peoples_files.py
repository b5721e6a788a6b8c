"""Nothing that colony-bridge did not write is replaced or deleted."""

import pytest

from colony.api import run_colony
from colony.cli.app import invoke
from colony.errors import BadInput
from colony.ledger.file import sole_use
from colony.ledger.folder import folder_for_new_run
from colony.minds.scripted import ScriptedMind


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def theirs(tmp_path):
    folder = tmp_path / "theirs"
    (folder / "save").mkdir(parents=True)
    (folder / "summary.json").write_text("my thesis")
    (folder / "save" / "world-backup.json.gz").write_text("my world")
    return folder


@pytest.mark.parametrize("spelling", ["theirs", "new/../theirs"])
def test_a_run_from_python_refuses_a_folder_with_files_in_it(tmp_path, theirs, spelling):
    before = files(tmp_path)
    with pytest.raises(BadInput, match="is not empty"):
        run_colony({"Ada": ScriptedMind()}, days=0.004, out=tmp_path / spelling)
    assert files(tmp_path) == before


def test_only_the_logs_of_a_failed_start_may_be_in_the_folder_of_the_next(tmp_path):
    for _ in range(3):
        with folder_for_new_run(tmp_path) as folder:
            (folder / "world.log").write_text("The port is in use.")
    (tmp_path / "summary.json").write_text("my thesis")
    with pytest.raises(BadInput, match=r"summary\.json"), folder_for_new_run(tmp_path):
        pass


def test_a_file_that_is_called_lock_is_not_emptied(tmp_path):
    (tmp_path / "lock").write_text("1234")
    with pytest.raises(BadInput, match="needs that name"), sole_use(tmp_path):
        pass
    assert (tmp_path / "lock").read_text() == "1234"


@pytest.mark.parametrize("command", [["run"], ["run", "--server", "vanilla"], ["companion", "--owner", "Sam"]])
def test_a_command_refuses_a_folder_with_files_in_it(theirs, command, capsys):
    before = files(theirs)
    assert invoke([*command, "--out", str(theirs)]) == 2
    assert "is not empty" in capsys.readouterr().err
    assert files(theirs) == before


def test_the_journal_is_not_added_to_a_file_of_another_kind(theirs, capsys):
    assert invoke(["server", "--port", "0", "--journal", str(theirs / "summary.json")]) == 2
    assert "something other than a journal" in capsys.readouterr().err
    assert (theirs / "summary.json").read_text() == "my thesis"
