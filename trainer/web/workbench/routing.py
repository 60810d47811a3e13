"""What the workbench's routes share.

Addresses hold a client's number and never their code, since a browser keeps a history of them.
"""

from typing import Annotated

from fastapi import Depends, Path, Response
from pydantic import Field

from trainer.app.clinic_sittings import LiveDrill
from trainer.core.errors import BaouloError
from trainer.core.ports import Sound
from trainer.store.clients import list_clients
from trainer.web.audio import encode_sound
from trainer.web.guards import UPLOAD_TYPE
from trainer.web.routing import Body, TheHub

Number = Annotated[int, Path(ge=0, lt=2**31)]
Value = str | bool | int | float | None


class Steps(Body):
    """Drills in a row. The clinic checks each step's fields."""

    steps: Annotated[list[dict[str, Value]], Field(max_length=100)]
    minutes: Annotated[float, Field(ge=1, le=120)] | None = None


def _code(hub: TheHub, client: int) -> str:
    for known, _ in list_clients(hub.database):
        if known.id == client:
            return known.code
    raise BaouloError("workbench.no_client")


def _owner(hub: TheHub, client: int | None = None) -> str | None:
    return None if client is None else _code(hub, client)


async def _drill(hub: TheHub) -> LiveDrill | None:
    play = hub.play
    return play.sitting if play and isinstance(play.sitting, LiveDrill) else None


Code = Annotated[str, Depends(_code)]
Owner = Annotated[str | None, Depends(_owner)]
"""The code of the client whose list is meant; None for the lists that are everyone's."""
TheDrill = Annotated[LiveDrill | None, Depends(_drill)]
"""The one being played."""


def playable(sound: Sound) -> Response:
    return Response(encode_sound(sound), media_type=UPLOAD_TYPE)
