import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.core.verdict import Decision
from trainer.web.messages import parse_message

KINDS = ["claim", "release", "sit", "stand", "panel", "microphone", "played", "press", "typed", "overrule"]
KINDS += ["draft", "review"]
FIELDS = ["take", "sitting", "kind", "open", "state", "rate", "number", "id", "serial", "text"]
FIELDS += ["picks", "typed", "recital", "decision"]
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["on", "wrong"]),
    lambda inner: st.lists(inner, max_size=2),
    max_leaves=3,
)


def test_an_overrule_carries_a_decision():
    text = '{"type": "overrule", "recital": 3, "decision": "wrong", "serial": 1}'
    assert parse_message(text).decision is Decision.WRONG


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
        '{"type": "typed", "text": "\\ud800", "serial": 1}',
        json.dumps({"type": "typed", "text": "α" * 7000, "serial": 1}),
        '{"type": "overrule", "recital": 1, "decision": "void", "serial": 1}',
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
