"""All that passes on the socket, but for sound, which goes in binary frames.

`scripts/page_types.py` writes these types out for the page's own code, which is checked against them.
"""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from trainer.core.cards import MAX_RECITAL_CARDS
from trainer.core.verdict import Decision
from trainer.table.scene import Scene
from trainer.web.hearing import HearingState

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
    serial: Count


class Written(_Message):
    type: Literal["typed"]
    text: Annotated[str, Field(max_length=MAX_TYPED_CHARACTERS)]
    serial: Count


class Tapped(_Message):
    """An answer being made by hand, as it now stands. With no `picks` it has been given up."""

    type: Literal["draft"]
    picks: Annotated[list[Annotated[str, Field(max_length=2000)]], Field(max_length=MAX_RECITAL_CARDS)] | None
    typed: Annotated[str, Field(max_length=MAX_TYPED_CHARACTERS)]
    serial: Count


class Reviewed(_Message):
    type: Literal["review"]
    serial: Count


class Overruled(_Message):
    type: Literal["overrule"]
    recital: Count
    decision: Literal[Decision.RIGHT, Decision.WRONG]
    serial: Count


ForTable = Pressed | Written | Tapped | Reviewed | Overruled
FromPage = Claim | Release | Sit | Stand | Panel | MicrophoneState | Played | ForTable
_ADAPTER: TypeAdapter[FromPage] = TypeAdapter(Annotated[FromPage, Field(discriminator="type")])


@dataclass(frozen=True, slots=True)
class SeatedPlayer:
    name: str
    bot: bool
    narrator: bool


@dataclass(frozen=True, slots=True)
class Company:
    """Built field by field: the seed, a drill's words and its options would give answers away."""

    id: int
    game: str
    players: tuple[SeatedPlayer, ...]


@dataclass(frozen=True, slots=True)
class Seated:
    sitting: Company
    type: Literal["sitting"] = "sitting"


@dataclass(frozen=True, slots=True)
class TableScene:
    scene: Scene
    type: Literal["scene"] = "scene"


@dataclass(frozen=True, slots=True)
class PanelScene:
    """The therapist's own scene, or None while no drill is being played."""

    panel: Scene | None
    type: Literal["panel"] = "panel"


@dataclass(frozen=True, slots=True)
class Holding:
    holder: bool
    type: Literal["holder"] = "holder"


@dataclass(frozen=True, slots=True)
class Vacant:
    type: Literal["vacant"] = "vacant"


@dataclass(frozen=True, slots=True)
class Left:
    error: str = ""
    type: Literal["left"] = "left"


@dataclass(frozen=True, slots=True)
class HearingNews:
    hearing: HearingState
    type: Literal["hearing"] = "hearing"


@dataclass(frozen=True, slots=True)
class Hush:
    type: Literal["hush"] = "hush"


ToPage = Seated | TableScene | PanelScene | Holding | Vacant | Left | HearingNews | Hush


def parse_message(text: str) -> FromPage | None:
    """None for anything that the page would not have sent."""
    try:
        return _ADAPTER.validate_json(text)
    except ValidationError:
        return None
