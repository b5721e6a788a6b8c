"""What a player would not want taken or spent for a vague word such as "food" or "a pickaxe".

These go by their kind. One stack of any kind may also be precious, by an enchantment or a name.
"""

import re

from recipes import Match

_VALUABLE = re.compile(
    r"(\w+_)?(diamond|netherite|emerald)(_\w+)?|(enchanted_)?golden_(apple|carrot)|(raw_)?gold(_\w+)?|\w*shulker_box"
    r"|ancient_debris|elytra|totem_of_undying|nether_star|beacon|trident|mace|enchanted_book|\w+_smithing_template"
)


def is_valuable(item: str) -> bool:
    return bool(_VALUABLE.fullmatch(item))


def ordinary(match: Match) -> Match:
    """A family without its valuable members, unless it has no others."""
    names = tuple(name for name in match.names if not is_valuable(name))
    return Match(names, match.family) if names else match
