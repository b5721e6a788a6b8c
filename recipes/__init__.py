"""What things are called, made from and dropped by. Pure Python; needs no Node and no server."""

from recipes.book import Book, load_book
from recipes.choice import choose, plan_any
from recipes.entries import Block, CookingRecipe, CraftingRecipe, Drop, Effect, Food, Item, Mob, Needs, Tool, Weapon
from recipes.equipping import whole_plan
from recipes.forms import item_forms
from recipes.fuel import choose_fuel
from recipes.ground import falls, ground, wild
from recipes.materials import COLOURS
from recipes.names import Kind, Match, UnknownName, resolve
from recipes.nature import Source, describe_sources, is_gathered, sources
from recipes.planner import Plan, can_craft, plan
from recipes.steps import Batch, CraftStep, GatherStep, SmeltStep, Step
from recipes.tools import best_tool, can_harvest, dig_ticks, is_costly, tool_needed
from recipes.versions import PROTOCOLS, VERSIONS, tables_path

__all__ = [
    "COLOURS",
    "PROTOCOLS",
    "VERSIONS",
    "Batch",
    "Block",
    "Book",
    "CookingRecipe",
    "CraftStep",
    "CraftingRecipe",
    "Drop",
    "Effect",
    "Food",
    "GatherStep",
    "Item",
    "Kind",
    "Match",
    "Mob",
    "Needs",
    "Plan",
    "SmeltStep",
    "Source",
    "Step",
    "Tool",
    "UnknownName",
    "Weapon",
    "best_tool",
    "can_craft",
    "can_harvest",
    "choose",
    "choose_fuel",
    "describe_sources",
    "dig_ticks",
    "falls",
    "ground",
    "is_costly",
    "is_gathered",
    "item_forms",
    "load_book",
    "plan",
    "plan_any",
    "resolve",
    "sources",
    "tables_path",
    "tool_needed",
    "whole_plan",
    "wild",
]
