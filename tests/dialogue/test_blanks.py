import pytest

from trainer.core.cards import Card, Character, Special
from trainer.core.machine import Player
from trainer.core.verdict import AnswerKey
from trainer.dialogue.blanks import sentence
from trainer.judge.marking import mark_cards

PLAYERS = (Player("Νίκος"), Player("Μαρία"), Player("{seat:voc}"))
KEY = AnswerKey((Card("Ξύστρα"), Card("Χάρακας")))


@pytest.mark.parametrize(
    ("template", "value", "text"),
    [
        ("{x:voc}, σειρά σου.", 0, "Νίκο, σειρά σου."),
        ("από {x:acc} {x:to}, σειρά {x:gen}", 1, "Από τη Μαρία στη Μαρία, σειρά της Μαρίας"),
        ("{x:the} είναι {x?έτοιμος|έτοιμη|έτοιμο}", 1, "Η Μαρία είναι έτοιμη"),
        ("Νικούν {x:the}", (0, 1), "Νικούν ο Νίκος και η Μαρία"),
        ("{x:name}", 2, "{seat:voc}"),
        ("Έχει {x:acc}", Card("Κόκκινος σκούφος"), "Έχει έναν κόκκινο σκούφο"),
        ("Έχει {x:acc}", Card("Ξύστρα", "μία"), "Έχει μια ξύστρα"),
        ("Έχει {x:acc}", Card("Ομπρέλα"), "Έχει μια ομπρέλα"),
        ("{x:f} {x#ζωή|ζωές}", 3, "Τρεις ζωές"),
        ("{x:f} {x#ζωή|ζωές}", 1, "Μία ζωή"),
        ("Η {x:ord-f} κάρτα", 4, "Η τέταρτη κάρτα"),
        ("{x}", Special(Character.LENA, 2), "Θεία Λένα +2"),
        ("Όχι. {x:why}.", mark_cards(["Ξύστρα"], KEY), "Όχι. Έλειπε το δεύτερο: «Χάρακας»."),
    ],
)
def test_a_blank_takes_its_form(template, value, text):
    assert sentence(template, {"x": value}, PLAYERS) == text
