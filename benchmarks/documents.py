"""Compare the events of the same articles in each kind of file, time the readers, print Markdown.

python benchmarks/documents.py ../shared [--files 1000] [--seed 0] [--keep DIR]

An event is the same if it has the same type and trigger word, at the same place in the article.
The share counts the events of either reading, so a lost and an added event both lower it. The
baseline reads all of a file's text as its library gives it, with nothing joined or left out.
"""

import argparse
import random
import re
import shutil
import tempfile
import time
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import cycle, islice
from pathlib import Path

from documents_data import KINDS, save_all
from lxml import html
from pypdfium2 import PdfDocument

from ontokit import Populator
from ontokit.corpus import Corpus, Document, read_corpus

ARTICLES = 20


def letters(text):
    return re.sub(r"[\W_]", "", text)


def events_by_place(document, reference):
    """Each event's details, by its type and by where its trigger is among `reference`'s words."""
    words = list(re.finditer(r"\w+", document.text))
    matcher = SequenceMatcher(None, [w[0] for w in words], re.findall(r"\w+", reference), False)
    places = {
        words[ours + step].start(): theirs + step
        for ours, theirs, size in matcher.get_matching_blocks()
        for step in range(size)
    }
    return {
        (places.get(event.start, -1 - event.start), letters(event.trigger), event.type): (
            [(each.role, letters(each.text), each.entity) for each in event.arguments or ()],
            event.time,
            event.place,
        )
        for event in document.events
    }


def agreement(references, documents):
    """The share of events that are the same, and the share with the same details too."""
    same = alike = either = 0
    for reference, document in zip(references, documents, strict=True):
        wanted, found = (events_by_place(each, reference.text) for each in (reference, document))
        either += len(wanted | found)
        same += len(wanted.keys() & found.keys())
        alike += sum(found.get(key) == details for key, details in wanted.items())
    return f"{same / either:.1%}", f"{alike / either:.1%}"


def all_text(path):
    if path.suffix == ".pdf":
        pages = (page.get_textpage().get_text_range() for page in PdfDocument(path))
        return Document(path.stem, "\n".join(pages).replace("\ufffe", "-\n"))
    return Document(path.stem, html.parse(path).getroot().text_content())


def seconds_to_read(paths, count, scratch):
    """CPU time for `count` files, once the reader's library is imported."""
    scratch.mkdir()
    for number, path in enumerate(islice(cycle(paths), count)):
        shutil.copy(path, scratch / f"{number}{path.suffix}")
    start = time.process_time()
    read = sum(1 for _ in read_corpus(Corpus(scratch, ids_per_file=True), labels=False))
    assert read == count
    return time.process_time() - start


def report(articles, folder, scratch, arguments):
    populator = Populator(model=arguments.model)

    def comparable(documents):
        # A date in the file or not would change the events' times, which is not the question.
        dated = zip(documents, articles, strict=True)
        return [replace(each, id=own.id, date=own.date, title=None) for each, own in dated]

    references = list(populator.read(comparable(read_corpus(folder / "txt"))))
    print(f"{sum(len(each.events) for each in references):,} events in the text files\n")
    print(f"| File | Same events | And details | Baseline | Seconds for {arguments.files:,} |")
    print("|---|---|---|---|---|")
    for kind, name in KINDS.items():
        paths = sorted((folder / kind).iterdir())
        shares = agreement(references, populator.read(comparable(read_corpus(*paths))))
        baseline = ""
        if paths[0].suffix in (".pdf", ".html"):
            plain = populator.detector.extract(comparable(map(all_text, paths)))
            baseline, _ = agreement(references, plain)
        seconds = seconds_to_read(paths, arguments.files, scratch / f"many-{kind}")
        print(f"| {name} | {' | '.join(shares)} | {baseline} | {seconds:.2f} |", flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("shared", type=Path)
    parser.add_argument("--files", type=int, default=1000, help="how many to time each reader on")
    parser.add_argument("--seed", type=int, default=0, help="chooses the articles")
    parser.add_argument("--keep", type=Path, help="a folder for the files, to use again")
    parser.add_argument("--model", type=Path)
    arguments = parser.parse_args()
    news = list(read_corpus(arguments.shared / "data" / "wikinews" / "train.jsonl.gz"))
    articles = sorted(random.Random(arguments.seed).sample(news, ARTICLES), key=lambda a: a.id)
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.keep or Path(scratch, "files")
        if not folder.exists():
            save_all(articles, folder)
        report(articles, folder, Path(scratch), arguments)


if __name__ == "__main__":
    main()
