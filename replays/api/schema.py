"""The engine's own structs in the OpenAPI schema, so that it cannot drift from them.

msgspec writes JSON Schema 2020-12, and OpenAPI 3.0 has an older dialect.
"""

from typing import Any

import msgspec

PREFIX = "games."
_TEMPLATE = "#/components/schemas/" + PREFIX + "{name}"
_used: dict[type, None] = {}


def shape(struct: type) -> dict[str, Any]:
    """A reference to a struct, for `extend_schema`."""
    _used[struct] = None
    return {"$ref": _TEMPLATE.format(name=struct.__name__)}


def body(struct: type) -> dict[str, Any]:
    return {"application/json": shape(struct)}


def add_shapes(result: dict[str, Any], **_: object) -> dict[str, Any]:
    components = msgspec.json.schema_components(_used, ref_template=_TEMPLATE)[1]
    schemas = result.setdefault("components", {}).setdefault("schemas", {})
    schemas.update({PREFIX + name: _older(schema) for name, schema in components.items()})
    return result


def _older(schema: dict[str, Any]) -> dict[str, Any]:
    made = {key: value for key, value in schema.items() if key != "propertyNames"}
    if "properties" in made:
        made["properties"] = {name: _older(inner) for name, inner in made["properties"].items()}
    if places := made.pop("prefixItems", None):
        kinds = [place for index, place in enumerate(places) if place not in places[:index]]
        made["items"] = kinds[0] if len(kinds) == 1 else {"anyOf": kinds}
    for key in ("items", "additionalProperties"):
        if isinstance(made.get(key), dict):
            made[key] = _older(made[key])
    if made.get("type") == "array" and not isinstance(made.get("items"), dict):
        made["items"] = {}
    if "enum" in made and all(isinstance(value, str) for value in made["enum"]):
        made["type"] = "string"
    if made.get("type") == "null":
        made = {"type": "string", "nullable": True, "enum": [None]}
    if "anyOf" in made:
        made["anyOf"] = [_older(inner) for inner in made["anyOf"]]
    if made.get("required") == []:
        del made["required"]
    if "default" in made:
        made["default"] = msgspec.json.decode(msgspec.json.encode(made["default"]))
        if made["default"] is None:
            del made["default"]
    if "$ref" in made and len(made) > 1:
        made["allOf"] = [{"$ref": made.pop("$ref")}]
    return made
