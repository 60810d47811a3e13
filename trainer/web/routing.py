"""What every route module needs."""

from typing import Annotated

from fastapi import Depends, Request
from pydantic import BaseModel, ConfigDict

from trainer.web.hub import Hub


async def _hub(request: Request) -> Hub:
    hub: Hub = request.app.state.hub
    return hub


TheHub = Annotated[Hub, Depends(_hub)]


class Body(BaseModel):
    """A request's JSON. Text is bounded, and anything unknown is refused."""

    model_config = ConfigDict(extra="forbid", str_max_length=500, allow_inf_nan=False)
