import os
from pathlib import Path

import pytest

from workbench import system_libraries
from workbench.errors import InputError

os.environ["QT_QPA_PLATFORM"] = "offscreen"
SHARED = Path(__file__).parents[2] / "shared"


@pytest.hookimpl(tryfirst=True)
def pytest_configure():
    try:
        system_libraries.check("offscreen")
    except InputError as error:
        raise pytest.UsageError(str(error)) from None


@pytest.fixture(scope="session")
def real_data():
    """Files that may not be redistributed, where a checkout has them beside it."""
    if not (SHARED / "data").is_dir():
        pytest.skip("the real data files are not beside this checkout")
    return SHARED / "data"
