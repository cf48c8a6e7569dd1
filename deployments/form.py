"""The schema from which Prefect's UI draws a flow's run form."""

from typing import Any

from prefect import Flow


def form_of(flow: Flow[..., Any]) -> dict[str, Any]:
    """Settings appear under their own keys, and in their own order, which Postgres would lose."""
    schema = flow.parameters.model_dump_for_openapi()
    groups = schema["definitions"]
    for group in groups.values():
        for position, (key, setting) in enumerate(group.get("properties", {}).items()):
            setting.update(position=position, title=key)
            if "$ref" in setting and "default" in setting:
                # The form sends a group's default back, and the server refuses a hidden setting.
                shown = groups[setting["$ref"].rpartition("/")[2]]["properties"]
                setting["default"] = {name: setting["default"][name] for name in shown}
    return schema
