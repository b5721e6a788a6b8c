"""Ways to make the embedded world harder, or like another server. Unset, each leaves it as it is.

The world reads each by the same name, from `world.switches` (js/world/switches.js).
"""

from pydantic import BaseModel, ConfigDict, Field


class Switches(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)

    # Faults
    ticks_per_second: int = Field(20, ge=1, le=20, description="A server that cannot keep up.")
    withhold_window: int = Field(0, ge=0, description="Every Nth window does not open.")
    reject_click: int = Field(0, ge=0, description="Every Nth click in a window is undone.")
    ignore_dig: int = Field(0, ge=0, description="Every Nth dig breaks nothing.")
    kick_at_click: int = Field(0, ge=0, description="Whoever makes the Nth click in a window is kicked.")

    @property
    def chosen(self) -> dict[str, object]:
        return self.model_dump(mode="json", exclude_unset=True)

    def __or__(self, other: "Switches") -> "Switches":
        return Switches.model_validate(self.chosen | other.chosen)
