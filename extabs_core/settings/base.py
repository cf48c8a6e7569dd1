"""What all groups of settings share."""

from pydantic import BaseModel, ConfigDict


class Group(BaseModel):
    """Frozen settings. A field's docstring is its description in the docs and the run form.

    Keys leave out the settings that are at their default, so that a new setting retrains nothing.
    A default therefore never changes: presets do.
    """

    model_config = ConfigDict(
        frozen=True, extra="forbid", use_attribute_docstrings=True, allow_inf_nan=False
    )
