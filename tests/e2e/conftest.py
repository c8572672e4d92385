import functools
from pathlib import Path

import pytest
from logged import judge_in
from support import TOOL, Project


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.addoption("--case", action="append", default=[], help="run the cases of this glob, not the enabled ones")
    parser.addoption("--case-option", action="append", default=[], help="pass this on to mutastic in every case")
    parser.addoption("--by-hand", action="store_true", help="check the cases' answers by editing their source")


@pytest.fixture(scope="session")
def tool() -> Path:
    return TOOL


@pytest.fixture
def project(tmp_path: Path) -> Project:
    """An empty Jupiter project: `project.write({...}).compile().run(...)`."""
    return Project(tmp_path)


@pytest.fixture
def judge(project):
    return functools.partial(judge_in, project)
