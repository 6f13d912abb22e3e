"""A pytest plugin that keeps, as seeds, the files that the command-line tests give to the program."""
import os
import subprocess
from pathlib import Path
from typing import Any

import pytest

import seeds


def pytest_collection_modifyitems(items: list[pytest.Function]) -> None:
    """Files from outside the project are never seeds."""
    items[:] = [item for item in items if "shared" not in item.fixturenames]


@pytest.fixture(autouse=True)
def record(monkeypatch: pytest.MonkeyPatch, tmp_path: Path) -> None:
    run = subprocess.run

    def recording(command: list[Any], *arguments: Any, **options: Any) -> Any:
        for word in map(str, command[2:]):
            if word.endswith((".json", ".gltf", ".glb", ".frame")) and len(word) < 250:
                if (tmp_path / word).is_relative_to(tmp_path) and os.path.isfile(tmp_path / word):
                    seeds.add_file(Path(os.environ["FUZZ_SEEDS"]), tmp_path / word)
        return run(command, *arguments, **options)

    monkeypatch.setattr(subprocess, "run", recording)
