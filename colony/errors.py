"""The one error that users are meant to read, and its way into the checks of a file."""

from collections.abc import Callable

from pydantic import AfterValidator

from primitives.errors import BadInput, refuse_newer

__all__ = ["BadInput", "parsed_by", "refuse_newer"]


def parsed_by(parse: Callable[[str], object]) -> AfterValidator:
    """Has a field of a file checked as the command line's option is."""

    def check(text: str) -> str:
        try:
            parse(text)
        except BadInput as wrong:
            raise ValueError(str(wrong)) from None
        return text

    return AfterValidator(check)
