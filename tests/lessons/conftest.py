import pytest

from tests.lessons.claims import Claims

_STARTS = {"as set": {}, "nudged": {"nudge": 1e-12}, "another seed": {"other_seed": 1}}


@pytest.fixture(params=_STARTS)
def claims(request):
    """Opens a built-in lesson. The test fails if it leaves one of the lesson's predictions unchecked."""
    opened = []

    def open_lesson(name):
        opened.append(Claims(name, **_STARTS[request.param]))
        return opened[-1]

    yield open_lesson
    assert not any(one.unchecked for one in opened)
