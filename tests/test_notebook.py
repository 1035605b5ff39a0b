"""The example notebook, and the manual's example of frames.

The cells are plain Python, so they run here in order with no kernel.
"""

import json
import re
import shutil
from io import BytesIO
from pathlib import Path

import matplotlib

ROOT = Path(__file__).parents[1]


def test_the_notebook_goes_from_mixed_files_to_a_chart_by_month(tmp_path, monkeypatch, capsys):
    notebook = json.loads((ROOT / "examples" / "occurrences.ipynb").read_bytes())
    cells = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    assert sum(len(cell["source"]) for cell in cells) < 20
    assert not any(cell["outputs"] for cell in cells)
    shutil.copytree(ROOT / "examples" / "articles", tmp_path / "articles")
    monkeypatch.chdir(tmp_path)
    matplotlib.use("agg")

    names = {}
    for cell in cells:
        exec("".join(cell["source"]), names)

    assert re.fullmatch(r"read 9 documents, \d+ events, \d+ links\n", capsys.readouterr().out)
    assert all("<mark" in each._repr_html_() for each in names["graph"].documents())
    assert "articles/border.pdf; border" in set(names["happened"]["documents"])
    chart = names["chart"]
    months = {label.get_text() for label in chart.get_xticklabels()}
    assert months >= {f"2024-0{month}" for month in range(1, 6)}
    dated = names["happened"].dropna(subset="time")
    drawn = sum(bar.get_height() for bar in chart.patches)
    assert drawn == dated["type"].str.split("; ").explode().count() > 15
    chart.figure.savefig(BytesIO(), format="png")


def test_the_manuals_example_goes_from_a_frame_to_frames(tmp_path, monkeypatch, capsys):
    [code] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/tables.md").read_text("utf-8"), re.S)
    monkeypatch.chdir(tmp_path)
    exec(code, {})
    assert re.search(r"Coast Courier +Arrest +1", capsys.readouterr().out)
