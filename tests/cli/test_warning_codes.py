"""A suite can name a warning only if its code is in src/base/warning_codes.c."""
import re


def test_every_code_that_the_source_raises_is_in_the_table(root):
    table = re.findall(r'\{"([a-z-]+)",', (root / "src/base/warning_codes.c").read_text())
    assert table == sorted(set(table))
    source = "".join(path.read_text() for path in (root / "src").rglob("*.c"))
    raised = set(re.findall(r'(?:lm_warn\(\s*[^,;]+,|\.code =)\s*"([^"]+)"', source))
    assert {"blank-frame", "unsupported"} <= raised
    assert raised - set(table) == set()
