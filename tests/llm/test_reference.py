from pathlib import Path

import pytest

from colony.frontends.reference import reference
from primitives.toolset import Toolset


def test_the_tool_reference_is_current():
    page = (Path(__file__).parents[2] / "docs" / "tools.md").read_text(encoding="utf-8")
    assert page == reference(Toolset.built_in()), "Run: python -m colony.frontends.reference > docs/tools.md"


@pytest.mark.parametrize("tool", Toolset.built_in().values())
def test_a_built_in_tool_has_a_short_summary_and_a_manual_that_says_what_done_means(tool):
    manual = tool.describe()["description"]
    assert "Done means" in manual
    assert 0 < len(tool.summary) < len(manual)
