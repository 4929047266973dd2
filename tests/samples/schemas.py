"""What a new OpenAPI schema breaks for a client that was written against an old one."""

import json
from collections import defaultdict

from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.renderers import OpenApiJsonRenderer

UPPER = ("maximum", "maxLength", "maxItems")
LOWER = ("minimum", "minLength", "minItems")
ANY = ("any", None)


def current_schema():
    return json.loads(OpenApiJsonRenderer().render(SchemaGenerator().get_schema(public=True)))


def breaks(old, new):
    return list(Comparison(old, new).of_routes())


class Comparison:
    """`sent` is true of what a client sends, which may widen, and false of what it is given."""

    def __init__(self, old, new):
        self.old, self.new = old, new
        self.seen = {}

    def of_routes(self):
        for path, operations in self.old["paths"].items():
            for method, old in operations.items():
                where = f"{method.upper()} {path}"
                if new := self.new["paths"].get(path, {}).get(method):
                    yield from self.of_operation(where, old, new)
                else:
                    yield f"{where}: removed"

    def of_operation(self, where, old, new):
        if old["operationId"] != new["operationId"]:
            yield f"{where}: the operation was renamed"
        if any(way not in new.get("security", [{}]) for way in old.get("security", [{}])):
            yield f"{where}: a way of signing in was removed"
        yield from self.of_fields(f"{where} parameter ", _parameters(old), _parameters(new), True)
        before, after = old.get("requestBody", {}), new.get("requestBody", {})
        if after.get("required") and not before.get("required"):
            yield f"{where} body: newly required"
        yield from self.of_content(f"{where} body", before, after, True)
        for status, response in old["responses"].items():
            if status in new["responses"]:
                after = new["responses"][status]
                yield from self.of_content(f"{where} {status}", response, after, False)
            else:
                yield f"{where} {status}: removed"

    def of_content(self, where, old, new, sent):
        for media, content in old.get("content", {}).items():
            if media in new.get("content", {}):
                after = new["content"][media].get("schema", {})
                yield from self.of_value(where, content.get("schema", {}), after, sent)
            else:
                yield f"{where} {media}: removed"

    def of_value(self, where, old, new, sent):
        before, after = _forms(self.old, old), _forms(self.new, new)
        if ANY in (after if sent else before):
            return
        # One more tagged object, such as a new event, is an addition.
        old_types, new_types = ({kind for kind, _tag in forms} for forms in (before, after))
        if old_types - new_types - {None if sent else "null"} or (
            not sent and new_types - old_types
        ):
            yield f"{where}: the type changed from {sorted(old_types)} to {sorted(new_types)}"
            return
        for (kind, tag), forms in before.items():
            if tag and (kind, tag) not in after:
                yield f"{where} {tag!r}: removed"
            for form, successor in zip(forms, after.get((kind, tag), ()), strict=False):
                yield from self.of_form(where, form, successor, sent)
            yield from _lost_values(where, forms, after.get((kind, tag), ()), sent)

    def of_form(self, where, old, new, sent):
        # Schemas are shared and recursive. Holding the pair keeps its ids from being reused.
        if (key := (id(old), id(new), sent)) in self.seen:
            return
        self.seen[key] = old, new
        if old.get("type") == "string" and old.get("format") not in (None, new.get("format")):
            yield f"{where}: the format changed"
        if sent:
            for limit in (*UPPER, *LOWER):
                sign = 1 if limit in UPPER else -1
                if limit in new and (limit not in old or sign * new[limit] < sign * old[limit]):
                    yield f"{where}: {limit} is tighter"
        yield from self.of_fields(f"{where}.", old, new, sent)
        for part in ("items", "additionalProperties"):
            if isinstance(old.get(part), dict):
                after = new[part] if isinstance(new.get(part), dict) else {}
                yield from self.of_value(f"{where}[]", old[part], after, sent)

    def of_fields(self, where, old, new, sent):
        fields = new.get("properties", {})
        for name, field in old.get("properties", {}).items():
            if name in fields:
                yield from self.of_value(where + name, field, fields[name], sent)
            else:
                yield f"{where}{name}: removed"
        before, after = set(old.get("required", ())), set(new.get("required", ()))
        for name in sorted(after - before if sent else (before - after) & fields.keys()):
            yield f"{where}{name}: {'newly required' if sent else 'may now be left out'}"


def _parameters(operation):
    """An operation's parameters, in the shape of an object's fields."""
    named = {f"{each['name']} in {each['in']}": each for each in operation.get("parameters", ())}
    return {
        "properties": {name: each.get("schema", {}) for name, each in named.items()},
        "required": [name for name, each in named.items() if each.get("required")],
    }


def _forms(document, schema):
    """The forms that a value may take, by (type, tag), with references and unions undone."""
    forms = defaultdict(list)

    def add(schema):
        if schema.get("nullable"):
            forms["null", None].append({})
        if "$ref" in schema:
            add(document["components"]["schemas"][schema["$ref"].rpartition("/")[2]])
        elif members := schema.get("anyOf") or schema.get("oneOf") or schema.get("allOf"):
            for member in members:
                add(member)
        elif schema.get("enum") != [None]:
            forms[schema.get("type", "any"), _tag(schema)].append(schema)

    add(schema)
    return dict(forms)


def _tag(schema):
    """What tells a member of a union from the others: its first field, if that has one value."""
    first = next(iter(schema.get("properties", {}).values()), {})
    return first["enum"][0] if len(first.get("enum", ())) == 1 else None


def _lost_values(where, before, after, sent):
    if not after or any("enum" not in form for form in after):
        return
    if sent and any("enum" not in form for form in before):
        yield f"{where}: now only listed values are taken"
    kept = [value for form in after for value in form["enum"]]
    for value in (value for form in before for value in form.get("enum", ())):
        if value not in kept:
            yield f"{where} {value!r}: removed"
