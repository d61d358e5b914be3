import inspect
import re
from pathlib import Path

import footwork

PAGE = Path(__file__).parents[3] / "docs" / "start-python.md"


def test_the_getting_started_page_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = re.findall(r"^```python\n(.*?)^```", PAGE.read_text(encoding="utf-8"), re.DOTALL | re.MULTILINE)
    exec(compile("\n".join(blocks), PAGE.name, "exec"), {})
    assert "too wide" in capsys.readouterr().out
    assert {path.name for path in tmp_path.iterdir()} == {"replay.html", "citadel.html", "citadel.png"}


def test_every_class_has_docstrings_and_a_repr():
    classes = [it for it in vars(footwork).values() if type(it) is type]
    assert footwork.Nav in classes
    for class_ in classes:
        assert class_.__doc__, class_
        assert class_.__repr__ is not object.__repr__, class_
        for name in vars(class_):
            assert name.startswith("_") or inspect.getdoc(getattr(class_, name)), (class_, name)
