"""`baoulo questions` and `baoulo pictures`."""

from typing import Annotated

import typer

from trainer.cli.options import ClientOption
from trainer.core.lexicon import message


def register(app: typer.Typer) -> None:
    app.command()(questions)
    app.command()(pictures)


def questions(
    client: ClientOption,
    add: Annotated[
        str | None, typer.Option(metavar="QUESTION", help="A question; give --answer too.")
    ] = None,
    answer: Annotated[str | None, typer.Option(help="Its answer.")] = None,
    remove: Annotated[str | None, typer.Option(metavar="NUMBER", help="Its trials are kept.")] = None,
) -> None:
    """List or change a client's questions for spaced retrieval."""
    from trainer.app.drill_choices import drop_question, keep_question
    from trainer.app.drill_outlook import question_rows
    from trainer.store.database import open_database

    with open_database() as database, database.transaction():
        if remove is not None:
            drop_question(database, client, remove)
        if add is not None or answer is not None:
            keep_question(database, client, add or "", answer or "")
        rows = question_rows(database, client)
    lines = (
        f"{number}. {row['question']} {row['answer']}\t{row['history']}" for number, row in enumerate(rows, 1)
    )
    print("\n".join(lines) or message("drills.no_questions"))


def pictures(
    client: ClientOption,
    word_list: Annotated[
        str,
        typer.Option("--list", metavar="NAME", help="A list, or pool. Without it, what naming would use."),
    ] = "",
    treated: Annotated[
        str | None, typer.Option(metavar="A,B", help="Of the pool, the words to train.")
    ] = None,
    untreated: Annotated[str | None, typer.Option(metavar="C,D", help="The words that get no help.")] = None,
    unused: Annotated[bool, typer.Option("--unused", help="List the pool's other pictures.")] = False,
) -> None:
    """Show or choose the treated and untreated words of a client's picture naming."""
    from trainer.app.drill_choices import choose_pictures
    from trainer.app.drill_outlook import naming_list, picture_rows
    from trainer.greek.letters import bare
    from trainer.store.database import open_database

    given = {
        role: [word.strip() for word in text.split(",") if word.strip()]
        for role, text in (("treated", treated), ("untreated", untreated))
        if text is not None
    }
    with open_database() as database, database.transaction():

        def words_that_are(role: str) -> list[str]:
            return [row["text"] for row in picture_rows(database, client, word_list) if row["role"] == role]

        if given:
            moved = {bare(word) for words in given.values() for word in words}
            chosen = [
                given.get(role, [word for word in words_that_are(role) if bare(word) not in moved])
                for role in ("treated", "untreated")
            ]
            choose_pictures(database, client, naming_list(database, client, word_list), *chosen)
        for role in ("unused",) if unused else ("treated", "untreated"):
            print(message(f"drills.{role}", words=", ".join(words_that_are(role)) or "–"))
