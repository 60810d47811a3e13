import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.core.verdict import Outcome
from trainer.web.messages import parse_message

KINDS = ["claim", "release", "sit", "stand", "panel", "microphone", "played", "press", "typed", "overrule"]
FIELDS = ["take", "sitting", "kind", "open", "state", "rate", "number", "id", "revision", "text", "outcome"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["on", "wrong"]),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)


def test_an_overrule_carries_an_outcome():
    assert parse_message('{"type": "overrule", "revision": 3, "outcome": "wrong"}').outcome is Outcome.WRONG


@pytest.mark.parametrize(
    "text",
    [
        "",
        "[]",
        "[" * 50_000,
        '{"type": "fly"}',
        '{"type": "sit", "sitting": 99999999999999999999}',
        '{"type": "sit", "sitting": "1"}',
        '{"type": "microphone", "state": "on", "rate": 0}',
        '{"type": "typed", "text": "Ξύστρα"}',
        '{"type": "typed", "text": "\\ud800", "revision": 1}',
        json.dumps({"type": "typed", "text": "α" * 7000, "revision": 1}),
        '{"type": "overrule", "revision": 1, "outcome": "unsure"}',
    ],
    ids=lambda text: text[:40],
)
def test_what_the_page_would_not_send_is_dropped(text):
    assert parse_message(text) is None


@given(st.sampled_from(KINDS), st.dictionaries(st.sampled_from(FIELDS), VALUES, max_size=3))
def test_any_message_is_dropped_or_taken_exactly(kind, fields):
    sent = {**fields, "type": kind}
    message = parse_message(json.dumps(sent))
    assert message is None or message.model_dump(exclude_unset=True) == sent
