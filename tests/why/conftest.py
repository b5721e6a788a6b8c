import pytest

from colony.cli.app import invoke


@pytest.fixture
def why(capsys):
    """`colony why`, in this process: its status, and what it printed."""

    def run(*arguments):
        try:
            status = invoke(["why", *map(str, arguments)])
        except SystemExit as ended:
            status = ended.code
        printed = capsys.readouterr()
        return status, printed.out + printed.err * bool(status)

    return run
