from kassa import totaal


def test_twee_broden():
    assert totaal(2) == 6
