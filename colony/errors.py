"""The one error that users are meant to read, and its way into the checks of a file."""

from collections.abc import Callable

from pydantic import AfterValidator

from primitives.base.errors import BadInput, refuse_newer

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


class NoDecision(Exception):
    """A mind cannot answer this time. `why` is one word for the ledger, such as "timeout"."""

    def __init__(self, why: str, detail: str = "") -> None:
        super().__init__(f"{why}: {detail}" if detail else why)
        self.why, self.detail = why, detail
