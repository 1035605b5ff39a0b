import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
SENTENCE = "Rebels attacked the town and killed 14 people."


def blocks(language, page="README.md"):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"), re.S)


def block(language, page="README.md"):
    (found,) = blocks(language, page)
    return found


def shell(script, folder):
    """What `script` prints, with `ontokit` run by this interpreter."""
    command = ["bash", "-ec", f'ontokit() {{ "$PYTHON" -m ontokit "$@"; }}\n{script}']
    environment = os.environ | {"PYTHON": sys.executable}
    result = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_each_command_prints_what_the_readme_shows(tmp_path):
    _, *steps = re.split(r"^\$ ", "".join(blocks("console")), flags=re.M)
    for step in steps:
        command, _, shown = step.partition("\n")
        assert shell(command, tmp_path).split() == shown.split(), command
    assert SENTENCE in (tmp_path / "events.owl").read_text("utf-8")


def test_the_example_script_shows_events_a_link_and_a_proof(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    _, commands = (ROOT / "scripts" / "example").read_text("utf-8").split("set -x\n")
    printed = shell(commands, tmp_path)
    assert re.search(r"attacked +ev:Attack .* Rebels attacked a border town", printed)
    assert re.search(r"^attacked +killed$", printed, re.M)
    assert "ok:cause rdfs:subPropertyOf ok:before  [axiom]" in printed


def test_the_python_example_runs_outside_a_clone(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    exec(block("python"), {})
    attacked, killed, link, *proof = capsys.readouterr().out.splitlines()
    assert attacked == f"e1 attacked Attack {SENTENCE}"
    assert killed == f"e2 killed Killing {SENTENCE}"
    assert link == "e1 cause e2"
    assert blocks("console")[0].endswith("\n".join(proof) + "\n")
    assert len(proof) == 4


def test_the_example_of_a_stage_runs(capsys):
    exec(block("python", "docs/architecture.md"), {})
    assert "attacked {'quoted': True}" in capsys.readouterr().out


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_every_link_between_pages_leads_somewhere():
    for page in [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/*.md")]:
        for path, anchor in re.findall(r"\]\(([\w./-]*)(?:#([\w-]+))?\)", page.read_text("utf-8")):
            target = page.parent / path if path else page
            assert target.exists(), f"{page.name} links to {path}"
            assert not anchor or anchor in anchors(target), f"{page.name} links to {path}#{anchor}"
