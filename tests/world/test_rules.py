import os
import subprocess
from pathlib import Path

import pytest


@pytest.mark.parametrize("file", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda file: file.name)
def test_the_world_keeps_its_rules(runtime, file):
    result = subprocess.run(
        [runtime.node.path, "--test", file],
        env=os.environ | {"NODE_PATH": str(runtime.modules)},
        capture_output=True,
        text=True,
        timeout=300,
    )
    assert result.returncode == 0, result.stdout[-6000:]
