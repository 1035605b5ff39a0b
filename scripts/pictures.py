"""Retakes the workbench's pictures in docs/, on the invented news of examples/europe.jsonl.

It needs the extra `dev`, and Chromium on PATH.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from ontokit import EventGraph, Populator

ROOT = Path(__file__).parents[1]
FLAGS = ["--disable-gpu", "--disable-background-networking", "--disable-component-update"]


def take(page: Page, address: str, height: int, name: str) -> None:
    page.set_viewport_size({"width": 1180, "height": height})
    page.goto(address, wait_until="networkidle")
    page.screenshot(path=ROOT / "docs" / name)


def main() -> None:
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        graph = EventGraph(Path(folder, "kg"))
        Populator("news", graph=graph).populate(ROOT / "examples" / "europe.jsonl")
        graph.infer_occurrences()
        [event] = (x for x in graph.document("izmir-quake").events if x.trigger == "killed")
        path = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path, args=FLAGS)
        command = [sys.executable, "-m", "ontokit", "serve", "--graph", graph.path, "--port", "0"]
        with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
            try:
                url = server.stdout.readline().strip()
                document = f"{url}#/document?id=izmir-quake&at={event.start}-{event.end}"
                take(browser.new_page(device_scale_factor=1.5), document, 680, "workbench.png")
                take(browser.new_page(device_scale_factor=1.5), url, 1180, "overview.png")
            finally:
                server.terminate()


if __name__ == "__main__":
    main()
