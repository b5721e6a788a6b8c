"""One resident with an owner, whose orders it carries out."""
