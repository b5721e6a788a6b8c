"""The names of a colony's first residents."""

_NAMES = "Ada Bo Cy Dee Eli Fay Gus Hal Ida Jo Kit Lev Mia Ned Oda Pim Quin Rae Sol Tam".split()  # noqa: SIM905

MOST_RESIDENTS = 100


def founders(count: int) -> list[str]:
    return [f"{_NAMES[n % len(_NAMES)]}{n // len(_NAMES) + 1 if n >= len(_NAMES) else ''}" for n in range(count)]
