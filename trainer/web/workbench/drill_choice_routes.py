"""Before a drill: what it would use, the client's questions, and the pictures to name."""

from typing import Annotated, Any

from fastapi import APIRouter
from pydantic import Field

from trainer.app import drill_choices, drill_outlook
from trainer.app.clinic import checked
from trainer.drills.steps import Step
from trainer.web.routing import Body, TheHub
from trainer.web.workbench.routing import Code, Steps

router = APIRouter(prefix="/clients/{client}")

Texts = Annotated[list[str], Field(max_length=1000)]


class Asked(Body):
    question: str


class NewQuestion(Asked):
    answer: str
    instead_of: str = ""


class Pictures(Body):
    word_list: str = ""
    treated: Texts
    untreated: Texts


@router.post("/outlook")
def outlook(hub: TheHub, code: Code, wanted: Steps) -> dict[str, Any]:
    return drill_outlook.outlook(hub.database, code, [checked(Step, step) for step in wanted.steps])


@router.get("/questions")
def questions(hub: TheHub, code: Code) -> list[dict[str, Any]]:
    return drill_outlook.question_rows(hub.database, code)


@router.put("/questions")
def keep_question(hub: TheHub, code: Code, new: NewQuestion) -> None:
    drill_choices.keep_question(hub.database, code, new.question, new.answer, new.instead_of)


@router.delete("/questions")
def drop_question(hub: TheHub, code: Code, doomed: Asked) -> None:
    drill_choices.drop_question(hub.database, code, doomed.question)


@router.get("/pictures")
def pictures(hub: TheHub, code: Code, word_list: str = "") -> dict[str, Any]:
    words = drill_outlook.naming_list(hub.database, code, word_list)
    return {"from_pool": words is None, "pictures": drill_outlook.picture_rows(hub.database, code, word_list)}


@router.put("/pictures")
def choose_pictures(hub: TheHub, code: Code, chosen: Pictures) -> None:
    words = drill_outlook.naming_list(hub.database, code, chosen.word_list)
    drill_choices.choose_pictures(hub.database, code, words, chosen.treated, chosen.untreated)
