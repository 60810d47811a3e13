"""Own photographs, in and out."""

from fastapi import APIRouter, Request, Response
from starlette.concurrency import run_in_threadpool

from trainer.app import clinic_lists
from trainer.core.errors import BaouloError
from trainer.decks.photographs import MAX_PHOTOGRAPH_BYTES
from trainer.store import photographs
from trainer.web.guards import read_upload
from trainer.web.routing import TheHub
from trainer.web.workbench.routing import Owner

router = APIRouter(prefix="/photographs")


@router.post("")
async def add(hub: TheHub, owner: Owner, request: Request) -> dict[str, str]:
    data = await read_upload(request, MAX_PHOTOGRAPH_BYTES)
    return {"picture": await run_in_threadpool(clinic_lists.add_photograph, hub.database, data, owner)}


@router.get("/{name}")
def show(hub: TheHub, request: Request, name: str) -> Response:
    jpeg = photographs.load(hub.database, name, getattr(request.state, "only_client", None))
    if jpeg is None:
        raise BaouloError("workbench.no_photograph")
    return Response(jpeg, media_type="image/jpeg")
