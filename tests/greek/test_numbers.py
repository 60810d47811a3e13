import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.greek.numbers import cardinal, ordinal, spell_digits


@pytest.mark.parametrize(
    ("n", "gender", "case", "words"),
    [
        (0, "n", "nom", "μηδέν"),
        (1, "m", "acc", "έναν"),
        (1, "f", "nom", "μία"),
        (3, "f", "nom", "τρεις"),
        (4, "n", "gen", "τεσσάρων"),
        (14, "m", "nom", "δεκατέσσερις"),
        (21, "m", "acc", "είκοσι έναν"),
        (100, "n", "nom", "εκατό"),
        (103, "f", "nom", "εκατόν τρεις"),
        (200, "m", "acc", "διακόσιους"),
        (300, "f", "gen", "τριακοσίων"),
        (1001, "f", "nom", "χίλιες μία"),
        (3240, "n", "nom", "τρεις χιλιάδες διακόσια σαράντα"),
        (2_000_001, "n", "nom", "δύο εκατομμύρια ένα"),
        (-1, "m", "nom", "μείον ένας"),
    ],
)
def test_cardinals(n, gender, case, words):
    assert cardinal(n, gender, case) == words


@pytest.mark.parametrize(
    ("n", "gender", "case", "words"),
    [
        (1, "n", "nom", "πρώτο"),
        (2, "f", "acc", "δεύτερη"),
        (8, "f", "nom", "όγδοη"),
        (12, "m", "nom", "δωδέκατος"),
        (13, "m", "acc", "δέκατο τρίτο"),
        (21, "f", "gen", "εικοστής πρώτης"),
        (60, "n", "gen", "εξηκοστού"),
        (111, "n", "nom", "εκατοστό ενδέκατο"),
    ],
)
def test_ordinals(n, gender, case, words):
    assert ordinal(n, gender, case) == words


@pytest.mark.parametrize(
    ("text", "words"),
    {
        "3 λέξεις": "τρεις λέξεις",
        "3 κόκκινες μπάλες": "τρεις κόκκινες μπάλες",
        "4 πόντοι": "τέσσερις πόντοι",
        "4 πόντους": "τέσσερις πόντους",
        "3 κράνα": "τρία κράνα",
        "1 κάρτα": "μία κάρτα",
        "1 χάρακας": "ένας χάρακας",
        "21 κάρτες": "είκοσι μία κάρτες",
        "το 3 με το 4": "το τρία με το τέσσερα",
        "το 3ο και η 2η": "το τρίτο και η δεύτερη",
        "1.200 ευρώ": "χίλια διακόσια ευρώ",
        "2,5": "δύο κόμμα πέντε",
        "1,2,3": "ένα,δύο,τρία",
        "007": "μηδέν μηδέν εφτά",
        "Α4": "Α τέσσερα",
    }.items(),
)
def test_digits_agree_with_what_they_count(text, words):
    assert spell_digits(text) == words


@given(st.text("0123456789.,οη α", max_size=30))
def test_no_digit_is_left(text):
    assert not re.search("[0-9]", spell_digits(text))


def test_each_number_has_words_of_its_own():
    assert len({cardinal(n) for n in range(3000)}) == 3000
    assert len({ordinal(n) for n in range(1, 2000)}) == 1999
