import pytest

from tests.service.site import make_course


@pytest.fixture
def course(tmp_path):
    return make_course(tmp_path / "course")
