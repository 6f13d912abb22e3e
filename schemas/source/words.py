"""Fixed words, read from the tables that the program itself is built from."""
import re
from pathlib import Path

from .kit import Keys, Schema, computed, define, has, of_type, only, when

SOURCE = Path(__file__).resolve().parents[2] / "src"

# Each word, with all its spellings.
Words = dict[str, list[str]]


def table(file: str, kind: str) -> Words:
    """The rows of the array that LM_CHOICES gives this kind."""
    text = (SOURCE / file).read_text()
    use = re.search(rf'LM_CHOICES\("{kind}", (\w+)\)', text)
    if not use:
        raise SystemExit(f'src/{file} has no choices of the kind "{kind}"')
    body = text[text.rindex(f" {use[1]}[] = ", 0, use.start()):].split(";")[0]
    rows = re.findall(r'\{"([^"]+)",[^,]+,\s*(?:NULL|"([^"]*)")\}', body)
    return {name: [name.split()[0], *aliases.split()] for name, aliases in rows}


def shapes() -> Words:
    rows = re.findall(r'ROW\(\w+, "(\w+)", "(\w+)"\)', (SOURCE / "source/scene/read/shapes/shapes.c").read_text())
    return {name: [name, f"{three}Geometry", f"{three}BufferGeometry"] for name, three in rows}


def pattern(spellings: list[str]) -> str:
    """As lm_choices_parse: letter case, -, _, spaces and a leading THREE. do not matter."""
    gap = "[-_ ]*"
    spelt = ["".join((f"[{c.lower()}{c.upper()}]" if c.isalpha() else c) + gap for c in word if c not in "-_")
             for word in spellings]
    return rf"^(THREE\.)?{gap}({'|'.join(spelt)})$"


def choice(name: str, words: Words, may_be_computed: bool = False, *also: str) -> Schema:
    """An editor offers the enum, and accepts the pattern."""
    spelt = of_type("string", *also, pattern=pattern([one for spellings in words.values() for one in spellings]),
                    patternErrorMessage=f"Expected one of: {', '.join(words)}.")
    return define(name, {"anyOf": [spelt, {"enum": list(words)}, *[computed("a word")] * may_be_computed]})


def by_type(words: Words, common: Keys, own: dict[str, Keys]) -> list[Schema]:
    """For each type, the keys that it adds to the common ones."""
    if set(own) != set(words):
        raise SystemExit(f"schemas/source and src differ in the types {sorted(set(own) ^ set(words))}")
    return [when(has("type", {"type": "string", "pattern": pattern(words[name])}), only(keys, common))
            for name, keys in own.items()]


def typed(words: Words, common: Keys, own: dict[str, Keys]) -> Schema:
    return {"type": "object", "required": ["type"], "properties": common, "allOf": by_type(words, common, own)}


TONE_MAPPINGS, PIPELINES = table("core/color/tone.c", "tone mapping"), table("core/frame/state.c", "pipeline")
