"""Gives a scene's residents what no command can: what they remember, know of the colony, and have claimed."""

import math
from collections.abc import Mapping

from colony.drills.scene import Scene
from colony.resident.colony_state import ColonyState
from colony.resident.resident import Resident
from primitives.shared.sites import Chest
from primitives.steps.naming import place_name


def instil(scene: Scene, state: ColonyState, residents: Mapping[str, Resident]) -> None:
    """The stage must be arranged, and the residents must have looked at it."""
    known, sites = scene.known, state.sites.of(scene.known.dimension)
    sites.sites += [site.model_copy(deep=True) for site in known.sites]
    state.sites.invited = scene.careful and scene.invited
    sites.placed.update(known.placed)
    sites.dug.update(known.dug)
    sites.chests += [Chest(cell=c.at, contents=c.contents, free_slots=c.free_slots) for c in known.chests]
    for actor in scene.residents:
        places = residents[actor.name].memory.places_in(known.dimension)
        places.update({place_name(name): cell for name, cell in actor.places.items()})
        for cell in actor.visited:
            residents[actor.name].trail.visit(cell)
        for cell in actor.claims:
            state.claims.take(cell, actor.name)
    seen = [resident.body.senses for resident in residents.values()]
    things = [(c.kind, c.position, c.id) for senses in seen for c in senses.creatures]
    things += [("item", drop.position, drop.id) for senses in seen for drop in senses.drops]
    for entity in scene.entities:
        alike = [(math.dist(position, entity.at), id_) for kind, position, id_ in things if kind == entity.kind]
        if entity.claimed_by and alike:
            state.claims.take(min(alike)[1], entity.claimed_by)
