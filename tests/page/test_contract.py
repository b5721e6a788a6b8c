from colony.dashboard.typings import DECLARATIONS, declarations


def test_the_page_is_type_checked_against_todays_models():
    assert DECLARATIONS.read_text() == declarations(), "Run `python -m colony.dashboard.typings`, then `npm run lint`."
