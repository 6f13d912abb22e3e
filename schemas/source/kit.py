"""The parts that schemas are made of. The readers take null for a key that is left out, so each part does too."""
from typing import Any

Schema = dict[str, Any]
Keys = dict[str, Schema]

DEFINITIONS: dict[str, Schema] = {}


def ref(name: str) -> Schema:
    return {"$ref": f"#/definitions/{name}"}


def define(name: str, schema: Schema) -> Schema:
    DEFINITIONS[name] = schema
    return ref(name)


def key(schema: Schema, description: str, default: Any = None) -> Schema:
    return {"description": description, **schema, **({} if default is None else {"default": default})}


def of_type(*types: str, **limits: Any) -> Schema:
    return {"type": [*types, "null"], **limits}


def computed(what: str, *types: str, **limits: Any) -> Schema:
    """A value that may also be an expression."""
    return of_type(*types, "string", pattern="^=", patternErrorMessage=f'Expected {what}, or "=expression".', **limits)


def number(minimum: float | None = None, maximum: float | None = None) -> Schema:
    limits = {"minimum": minimum, "maximum": maximum}
    return computed("a number", "number", **{name: limit for name, limit in limits.items() if limit is not None})


def vector(length: int, *also: str) -> Schema:
    return computed(f"a list of {length} numbers", "array", *also, items=NUMBER, minItems=length, maxItems=length)


def list_of(item: Schema, **limits: Any) -> Schema:
    return of_type("array", items=item, **limits)


def one_or_many(item: Schema) -> Schema:
    return {"anyOf": [item, {"type": "array", "items": item}]}


def entries(entry: Schema) -> Schema:
    """An object whose keys are the user's names."""
    return of_type("object", properties={"comment": NOTE}, additionalProperties=entry)


def only(keys: Keys, also: Keys | None = None, required: str = "") -> Schema:
    """Refuses any other key. Those of `also` are described elsewhere."""
    others = "|".join([r"\$schema", *(also or {})])
    return {"properties": {**keys, "comment": NOTE}, "patternProperties": {f"^({others})$": True},
            "additionalProperties": False, **({"required": required.split()} if required else {})}


def fields(keys: Keys, required: str = "") -> Schema:
    return of_type("object", **only(keys, required=required))


def when(condition: Schema, then: Schema, otherwise: Schema | None = None) -> Schema:
    return {"if": condition, "then": then, **({"else": otherwise} if otherwise else {})}


def has(name: str, schema: Schema | None = None) -> Schema:
    return {"type": "object", "required": [name], "properties": {name: schema or {"not": {"type": "null"}}}}


def pick(keys: Keys, names: str) -> Keys:
    return {name: keys[name] for name in names.split()}


NOTE = define("comment", {"description": "A note for people, which lookmeter passes over."})
VERSION = key({"const": 1}, "The version of the format.")
ANY: Schema = {}
TEXT, FLAG = of_type("string"), of_type("boolean")
NUMBER = define("number", number())
BOOLEAN = define("boolean", computed("true or false", "boolean", "number"))
VEC2, VEC3, VEC4 = (define(f"vec{length}", vector(length)) for length in (2, 3, 4))
PAIR, SCALE = define("pair", vector(2, "number")), define("scale", vector(3, "number"))
COLOR = define("color", of_type("string", "array", items=NUMBER, minItems=3, maxItems=4))
PARAMS = entries(ANY)
