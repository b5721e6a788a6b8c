"""Ways to make the embedded world harder, or like another server. Unset, each leaves it as it is.

The world reads each by the same name, from `world.switches` (js/world/switches.js).
"""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field, SerializerFunctionWrapHandler, model_serializer


class Switches(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    # Faults
    latency: int = Field(0, ge=0, le=2000, description="Milliseconds there and back, through a proxy.")
    jitter: int = Field(0, ge=0, le=2000, description="The latency varies by up to this much either way.")
    ticks_per_second: int = Field(20, ge=1, le=20, description="A server that cannot keep up.")
    withhold_window: int = Field(0, ge=0, description="Every Nth window does not open.")
    reject_click: int = Field(0, ge=0, description="Every Nth click in a window is undone.")
    ignore_dig: int = Field(0, ge=0, description="Every Nth dig breaks nothing.")
    kick_at_click: int = Field(0, ge=0, description="Whoever makes the Nth click in a window is kicked.")

    # An owner's settings
    spawn_protection: int = Field(0, ge=0, le=1000, description="The radius, as if somebody were an operator.")
    whitelist: str = Field("", pattern=r"^[\w,]*$", description="The only names that may join, between commas.")
    max_players: int = Field(0, ge=0, description="No more may join.")
    connection_throttle: int = Field(0, ge=0, description="Milliseconds that must pass between two tries to log in.")
    lan_host: bool = Field(False, description="As a world opened to LAN: encrypts, and holds 8 players.")
    signed_chat: bool = Field(False, description="Signs players' chat, and kicks whoever acknowledges it wrongly.")

    # Habits of other servers
    bare_registries: bool = Field(False, description="Sends registries as names without bodies.")
    trusted_clicks: bool = Field(
        False, description="Runs no click and answers none, but applies what the client says that it changed."
    )
    trusted_crafts: bool = Field(False, description="Takes the client's word for what a click on a result used up.")
    slot_by_slot: bool = Field(False, description="Never sends the inventory whole, and at login only its full slots.")
    split_windows: bool = Field(
        False, description="Sends a window's own slots and the inventory apart, and whole only after a drag."
    )
    time_once: bool = Field(False, description="Sends the time before the player's position, and then only if set.")
    system_chat: bool = Field(False, description="Passes players' lines on as the server's own messages.")
    cut_replies: bool = Field(False, description="Cuts the console's answer to `data get` after 33 parts, like Paper.")
    cookies: bool = Field(
        False, description="Stores a cookie, asks for it at each stage of the login, and waits for the right answer."
    )
    code_of_conduct: bool = Field(False, description="Holds the login until its code is accepted. From 1.21.9.")
    transfer: Literal["", "configuration", "play"] = Field(
        "", description="At that stage, tells each client to move to another spelling of its address."
    )
    dialog: Literal["", "configuration", "play"] = Field(
        "", description="At that stage, shows a dialog, on which a configuration waits. From 1.21.6."
    )
    watched_keys: bool = Field(False, description="Kicks whoever moves twice in one tick, or walks with no key held.")
    newer_release: bool = Field(False, description="Says in the server list that it is Minecraft 26.2.")
    single_crafts: bool = Field(False, description="Makes one item for a shift-click on a result.")
    early_acks: bool = Field(False, description="Acknowledges a right click at once, and acts on it 4 ticks later.")
    unexplained_harm: bool = Field(False, description="Never says what hurt anybody.")
    ownerless_arrows: bool = Field(False, description="Never says who shot an arrow.")
    poured_by_click: bool = Field(False, description="Pours a bucket on a click on a block, and not along the look.")
    silent_crossing: bool = Field(False, description="Does not send health again after a change of dimension.")
    silent_meals: bool = Field(False, description="Does not announce the last bite.")
    late_loot: bool = Field(False, description="Drops a creature's loot only when its body has faded.")
    small_pickup_box: bool = Field(False, description="Gives a drop only to a player within 1 block.")
    instant_throws: bool = Field(
        False, description="Sets a thrown item on the floor 1.5 blocks ahead, however far down that is."
    )
    wrapped_time: bool = Field(
        False, description="Sends the time of day alone, and now and then gives it as its age too."
    )
    lose_answer: int = Field(0, ge=0, description="The Nth request for statistics gets no answer.")

    @property
    def slows(self) -> bool:
        """Whether things take longer than a scene's `within_ticks` was written for."""
        return self.latency + self.jitter > 0 or self.ticks_per_second < 20

    @property
    def chosen(self) -> dict[str, object]:
        return self.model_dump(mode="json")

    @model_serializer(mode="wrap")
    def _only_chosen(self, dump: SerializerFunctionWrapHandler) -> dict[str, object]:
        """Or a saved run would come back with every switch set."""
        return {name: value for name, value in dump(self).items() if name in self.model_fields_set}

    def __or__(self, other: "Switches") -> "Switches":
        return Switches.model_validate(self.chosen | other.chosen)
