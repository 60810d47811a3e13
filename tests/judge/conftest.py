from functools import partial

import pytest

from tests.support.made_up_sounds import judged


@pytest.fixture(params=["whisper-small", "parakeet"])
def judge(request):
    """Judges a made-up soundtrack, by the weights and rules that go with each of the larger models."""
    return partial(judged, model=request.param)
