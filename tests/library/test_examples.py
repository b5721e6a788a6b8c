"""Every file in examples/ runs as a user would run it: copied out of the checkout, with no arguments."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.py"))
LAST_WORDS = {
    "one_bot": r"Ada holds .*'wooden_pickaxe': 1",
    "own_mind": r"completed .*'woodcutter': [1-9].*'done': [1-9]",
    "own_tool": r"done Crafted 12 \w+_planks",
    "pydantic_ai_mind": r"Ada holds .*'crafting_table': 1",
}


@pytest.mark.parametrize("example", EXAMPLES, ids=lambda path: path.stem)
@pytest.mark.slow
def test_it_runs_and_gets_what_it_set_out_to(example, tmp_path):
    command = [sys.executable, shutil.copy(example, tmp_path)]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=240)
    assert result.returncode == 0 and "Traceback" not in result.stderr, result.stderr
    assert re.search(LAST_WORDS.get(example.stem, r"\w"), result.stdout), result.stdout
