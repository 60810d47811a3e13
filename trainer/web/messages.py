"""What a window may say on the socket. Binary frames are its microphone; all else is here."""

from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from trainer.core.verdict import Outcome

MAX_TYPED_CHARACTERS = 6000

Count = Annotated[int, Field(ge=0, lt=2**31)]


class _Message(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid", frozen=True)


class Claim(_Message):
    """Asks for the table and its audio. Only a person's click may take them from another window."""

    type: Literal["claim"]
    take: bool = False


class Release(_Message):
    type: Literal["release"]


class Sit(_Message):
    """Begins or resumes a stored sitting."""

    type: Literal["sit"]
    sitting: Count
    kind: Literal["game", "drill"] = "game"


class Stand(_Message):
    type: Literal["stand"]


class Panel(_Message):
    """Opens or closes the therapist's panel in this window."""

    type: Literal["panel"]
    open: bool


class MicrophoneState(_Message):
    type: Literal["microphone"]
    state: Literal["on", "off", "refused", "missing", "lost"]
    rate: Annotated[int, Field(ge=8000, le=384_000)] = 48_000


class Played(_Message):
    type: Literal["played"]
    number: Count


class Pressed(_Message):
    type: Literal["press"]
    id: Annotated[str, Field(max_length=200)]
    revision: Count | None = None


class Written(_Message):
    type: Literal["typed"]
    text: Annotated[str, Field(max_length=MAX_TYPED_CHARACTERS)]
    revision: Count


class Overruled(_Message):
    type: Literal["overrule"]
    revision: Count
    outcome: Literal[Outcome.CORRECT, Outcome.WRONG]


Message = Claim | Release | Sit | Stand | Panel | MicrophoneState | Played | Pressed | Written | Overruled
_ADAPTER: TypeAdapter[Message] = TypeAdapter(Annotated[Message, Field(discriminator="type")])


def parse_message(text: str) -> Message | None:
    """None for anything that the page would not have sent."""
    try:
        return _ADAPTER.validate_json(text)
    except ValidationError:
        return None
