"""What a builder says of a site: what it has done, what is lacking, and why it stopped."""

from collections import Counter
from collections.abc import Mapping, Sequence

from node_bridge.bot.blocks import Region
from primitives.base.outcome import Blocked, Call, call_at
from primitives.base.words import at, counted, listed
from primitives.contract.context import Context, Verdict
from primitives.knowledge.blueprints.drawing import Drawing
from primitives.knowledge.blueprints.editions import example_of, wrong_property
from primitives.knowledge.blueprints.materials import BLOCKS, LIQUIDS, TURF, blocks_in
from primitives.knowledge.blueprints.progress import BuildProgress
from primitives.knowledge.states.state import BlockState
from primitives.shared.scaffold import ScaffoldBlock
from primitives.steps import chests
from primitives.steps.crew import Crew
from primitives.steps.supplies import Supplies, count_of, way_to

_MOST_LISTED = 32


async def check_properties(ctx: Context, states: Sequence[BlockState], *, written: bool) -> None:
    """Of a file's, only those that a placer decides: older versions of the game had others."""
    states = [state if written else state.chosen for state in states]
    examples = {state: example_of(ctx.book, state) for state in states if state.properties}
    known = await ctx.body.block_options(sorted(set(examples.values()))) if examples else {}
    for state, block in examples.items():
        if wrong := wrong_property(state, known[block]):
            raise Blocked("bad_arguments" if written else "impossible", f"That cannot be built: {wrong}.")


def bill(counts: Mapping[str, int]) -> str:
    if len(counts) <= _MOST_LISTED:
        return counted(counts)
    most = dict(Counter(counts).most_common(_MOST_LISTED))
    return f"{counted(most)}, and {len(counts) - _MOST_LISTED} more kinds"


def work_so_far(ctx: Context, what: str, more: str = "") -> Verdict:
    placed, dug, scaffold = (sum(e.kind == kind for e in ctx.effects) for kind in ("placed", "broke", "scaffolded"))
    dug, took = max(0, dug - scaffold), any(effect.kind == "took" for effect in ctx.effects)
    if not (placed or dug or took):
        return Verdict(False, "")
    return Verdict(False, f"Filled {placed} and cleared {dug} cells of the {what}.{more}", True)


def beyond_a_placer(drawing: Drawing, region: Region) -> str:
    """Of a finished building: the blocks that differ in what follows from neighbours, water or time."""
    words, shown = "", [(piece, region[piece.cell]) for piece in drawing.pieces]
    named = ((piece, block) for piece, block in shown if block.name == piece.material and not drawing.design.rough)
    if odd := [piece for piece, block in named if not piece.state.describes(block)]:
        what = bill(Counter(piece.material for piece in odd))
        words += f" In what no placer decides, such as age, shape or water, {what} differ, as at {at(odd[0].cell)}."
    turf = (f"{b.name} for {p.material}" for p, b in shown if p.material in TURF and b.name != p.material)
    if swapped := Counter(turf):
        words += f" Grass spreads and dies by itself: it has {bill(swapped)}."
    return words


def unplaceable(progress: BuildProgress) -> Blocked:
    pieces = list(progress.unplaceable.values())
    what = bill(Counter(piece.material for piece in pieces))
    return Blocked("impossible", f"No player can place its {what}, as at {at(pieces[0].cell)}. All else stands.")


def shortage(ctx: Context, crew: Crew) -> tuple[Blocked, bool]:
    """The list of materials: needed, carried, in known chests, and lacking. Also whether any is lacking."""
    book, needed, have = ctx.book, crew.progress.lacking, ctx.senses.inventory
    words = [f"The {crew.site.blueprint} still needs {bill(needed)}."]
    if BLOCKS in needed:
        words.append("Blocks are cobblestone or other stone, planks or dirt.")
        words += ["You keep your last few for tools."] * bool(blocks_in(book, have) and crew.drawing.design.rough)
    theirs = sum((crew.members[name].pockets() for name in crew.others(ctx.body.name)), Counter[str]())
    holders = {"Known chests hold": chests.stock(ctx), "Other builders carry": theirs}
    lacking = Counter(needed)
    for who, stock in ({} if crew.drawing.design.rough else {"You carry": have} | holders).items():
        if held := +Counter({need: min(count, count_of(book, need, stock)) for need, count in needed.items()}):
            words.append(f"{who} {bill(held)}.")
            lacking -= held
    words += [f"Lacking: {bill(lacking)}."] * (bool(lacking) and lacking != Counter(needed))
    return Blocked("missing_items", " ".join(words), way_to(ctx, lacking) if lacking else None), bool(lacking)


def why_unfinished(
    ctx: Context,
    crew: Crew,
    supplies: Supplies,
    trouble: Blocked | None,
    scaffold: Sequence[ScaffoldBlock],
    again: Call,
) -> Blocked:
    progress, name, others = crew.progress, crew.site.blueprint, crew.others(ctx.body.name)
    to_dig = [cell for cell in progress.to_dig if cell not in {each.cell for each in scaffold}]
    troubled = crew.drawing.piece_in.get(trouble.at) if trouble and trouble.at else None
    if troubled and troubled.cell not in progress.missing:
        trouble = None  # That has been got over since.
    supplied = [piece for piece in progress.missing.values() if supplies.for_piece(piece)]
    stuck = to_dig or any(piece.shell or not crew.drawing.design.rough for piece in supplied)
    lack, short = shortage(ctx, crew) if progress.lacking else (None, False)
    if lack and len(supplied) < len(progress.missing) and not (stuck and trouble):
        if short:
            return lack
        if others:
            return Blocked("occupied", f"The rest is in the hands of {listed(others)}.", again)
    if progress.blocked:
        cell, block = next(iter(progress.blocked.items()))
        if not block.loaded:
            return Blocked("unreachable", f"{at(cell)} is too far away to see.", call_at("go_to", cell), cell)
        step = call_at("dig", cell) if block.name not in LIQUIDS and ctx.book.blocks[block.name].hardness >= 0 else None
        return Blocked("occupied", f"The {block.name} at {at(cell)} is in the way of the {name}.", step, cell)
    rest = f" {lack.message}" if lack else ""
    if not (to_dig or progress.missing):
        cell = scaffold[-1].cell
        message = f"Scaffold still stands at {at(cell)}, {len(scaffold)} in all."
        return Blocked("unreachable", message, again, cell)
    if trouble:
        return Blocked(trouble.code, trouble.message + rest, trouble.next_step or again, trouble.at, trouble.blame)
    cell = next(iter([*to_dig, *progress.missing]))
    if rival := ctx.rival(cell):
        return Blocked("occupied", f"{ctx.as_seen(rival)} is about to use {at(cell)}.{rest}", again, cell)
    if others and not crew.drawing.design.rough:
        return Blocked("occupied", f"The rest is in the hands of {listed(others)}.", again)
    return Blocked("no_support", f"There is nothing at {at(cell)} to place against.{rest}", at=cell)
