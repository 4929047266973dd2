"""Adds to the OpenAPI schema what holds for every operation: errors and retry keys."""

from typing import Any

from runewars_core.site.web.retry_keys import HEADER

ERROR = {
    "type": "object",
    "required": ["error"],
    "properties": {
        "error": {
            "type": "object",
            "required": ["code", "message", "rule", "fields", "details"],
            "properties": {
                "code": {"type": "string", "description": "For programs, such as `stale`."},
                "message": {"type": "string", "description": "For people, in their language."},
                "rule": {"type": "string", "nullable": True, "description": "Such as `MOVE-6`."},
                "fields": {
                    "type": "object",
                    "additionalProperties": {"type": "array", "items": {"type": "string"}},
                },
                "details": {"type": "object", "additionalProperties": {}},
            },
        }
    },
}
ERROR_CONTENT = {"application/json": {"schema": {"$ref": "#/components/schemas/Error"}}}
RETRY_KEY = {
    "in": "header",
    "name": HEADER,
    "schema": {"type": "string"},
    "description": "Any unique text, such as a UUID. A write repeated with it happens once.",
}


def add_conventions(result: dict[str, Any], **_: object) -> dict[str, Any]:
    result.setdefault("components", {}).setdefault("schemas", {})["Error"] = ERROR
    for operations in result["paths"].values():
        for method, operation in operations.items():
            responses = operation["responses"]
            responses["4XX"] = {"description": "Refused; nothing changed", "content": ERROR_CONTENT}
            responses["5XX"] = {"description": "Safe to send again", "content": ERROR_CONTENT}
            if method != "get":
                parameters = operation.setdefault("parameters", [])
                if all(parameter["name"] != HEADER for parameter in parameters):
                    parameters.append(RETRY_KEY)
    return result
