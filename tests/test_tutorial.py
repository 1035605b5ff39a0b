import re
import shlex
import shutil
from pathlib import Path

ROOT = Path(__file__).parents[1]
PAGE = (ROOT / "docs" / "tutorial.md").read_text(encoding="utf-8")
FILES = ROOT / "examples" / "tutorial"


def blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", PAGE, re.DOTALL)


def test_each_command_prints_what_the_page_shows(cli, tmp_path):
    shutil.copytree(FILES, tmp_path, dirs_exist_ok=True)
    _, *steps = "".join(blocks("console")).split("$ ontokit ")
    for step in steps:
        command, _, shown = step.partition("\n")
        assert cli(*shlex.split(command)).stdout.split() == shown.split(), command
    assert "redundancies" in (tmp_path / "setbacks.owl").read_text(encoding="utf-8")


def test_the_page_quotes_the_ontology():
    ontology = (FILES / "business.ttl").read_text(encoding="utf-8")
    assert [block in ontology for block in blocks("turtle")] == [True, True]
