"""The code in the README, the Python API page and the page on writing a tool works as it is printed."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
STOCKING = """
name = "stocking"
blocks = [
    { at = [3, 64, 0], to = [3, 64, 4], block = "oak_log" },
    { at = [-3, 64, 0], to = [-3, 64, 3], block = "stone" },
]
residents = [{ name = "Ada", at = [0, 64, 0] }]
steps = [{ who = "Ada", tool = "stock_up", args = { item = "stone_pickaxe" }, expect = { status = "done" } }]
"""


def blocks(page, language="python"):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.DOTALL)


def python(folder, *args):
    result = subprocess.run([sys.executable, *args], cwd=folder, capture_output=True, text=True, timeout=240)
    assert result.returncode == 0, result.stdout + result.stderr
    return result.stdout


@pytest.mark.parametrize(
    ("page", "holding", "printed"),
    [
        pytest.param("README.md", "connect(", "done Crafted 1 crafting_table.", marks=pytest.mark.slow),
        pytest.param(
            "docs/python-api.md",
            "connect(",
            "missing_items\ndone {'oak_log': 4, 'crafting_table': 1}",
            marks=pytest.mark.slow,
        ),
        pytest.param("docs/python-api.md", "open_world(", "done {'bread': 2}", marks=pytest.mark.slow),
        ("docs/python-api.md", "load_book(", "black_bed True"),
    ],
)
def test_a_program_prints_what_its_page_says(page, holding, printed, tmp_path):
    (program,) = (block for block in blocks(page) if holding in block)
    assert printed in python(tmp_path, "-c", program)


def test_both_tools_pass_their_scenes_and_the_audit(tmp_path):
    page = "docs/writing-a-tool.md"
    names = ("stock.py", "till.py", "till.toml", "stock.toml")
    for name, text in zip(names, [*blocks(page), *blocks(page, "toml"), STOCKING], strict=True):
        (tmp_path / name).write_text(text)
    said = python(tmp_path, "-m", "colony", "drill", "--tools", "stock.py", "--tools", "till.py", *names[2:])
    assert "2 passed, 0 failed, 0 false successes (100% audited)" in said and "Unaudited" not in said


def test_a_drill_says_why_a_step_was_not_audited(tmp_path):
    page = "docs/writing-a-tool.md"
    (tmp_path / "till.py").write_text(blocks(page)[1].replace('"tilled"', '"hoed"'))
    (tmp_path / "till.toml").write_text(blocks(page, "toml")[0])
    said = python(tmp_path, "-m", "colony", "drill", "--tools", "till.py", "till.toml")
    assert "Unaudited, till: the audit knows no effect of the kind 'hoed'" in said
