import page_types


def test_the_pages_types_are_those_of_the_server():
    assert page_types.TARGET.read_text(encoding="utf-8") == page_types.declarations(), (
        "run scripts/page_types.py"
    )
