import subprocess
import sys

import pytest

from ontokit import EventGraph


@pytest.mark.parametrize("verb", ["load", "populate"])
def test_ids_per_file_keeps_namesakes_apart_from_any_folder(cli, write, verb):
    for month in "jan", "feb":
        write(f"{month}/export.csv", f"id,text\n1,It rained in {month}.\n")
        write(f"{month}/report.txt", f"A report for {month}.")
        arguments = verb, "export.csv", "report.txt", "--ids-per-file", "--graph", "../kg"
        subprocess.run([sys.executable, "-m", "ontokit", *arguments], cwd=month, check=True)
    cli(verb, "jan", "feb/export.csv", "--ids-per-file")
    ids = sorted(each.id for each in EventGraph().documents())
    assert ids == ["feb/export/1", "feb/report", "jan/export/1", "jan/report"]


def test_namesakes_in_one_run_need_no_option(read, write):
    documents, faults = read(write("jan/report.txt", "Rain."), write("feb/report.txt", "Sun."))
    assert ([each.id for each in documents], faults) == (["jan/report", "feb/report"], "")


@pytest.mark.parametrize("verb", ["load", "populate"])
def test_a_file_is_one_document_from_any_folder_and_erases_no_other(cli, write, verb):
    def run(folder):
        command = [sys.executable, "-m", "ontokit", verb, "report.txt", "--graph", "../kg"]
        return subprocess.run(command, cwd=folder, capture_output=True, text=True)

    write("jan/report.txt", "It rained all month."), write("feb/report.txt", "The town flooded.")
    assert run("jan").returncode == 0
    assert "--ids-per-file" in run("feb").stderr
    cli(verb, "jan", "feb")
    assert run("feb").returncode == 0
    texts = {each.id: each.text for each in EventGraph().documents()}
    assert texts == {"report": "It rained all month.", "feb/report": "The town flooded."}
