"""Web pages, PDFs, Word, Excel and Markdown. LibreOffice saved the files in `saved`."""

import gzip
import sys
from io import BytesIO
from pathlib import Path

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls

SAVED = Path(__file__).with_name("saved")
ARTICLE = (SAVED / "article.txt").read_text("utf-8").strip()

BODY = "Gunmen attacked a café in Kano & killed ten people, traders said."
PAGE = """<!DOCTYPE html><html><head><title>Gunmen raid market | The Post</title>{head}
<script>function kill(timer) {{ destroy(timer) }}</script></head><body>
<nav><a href="/war">War</a> <a href="/more">King dies</a></nav>
<article><h1>Gunmen raid market</h1>{byline}<p>Gunmen&nbsp;attacked a café in
Kano &amp; <b>killed</b> ten people, traders said.</p></article>
<footer>Storm destroys bridge, <time datetime="2020-01-01">today</time></footer></body></html>"""


def page(head="", byline=""):
    return PAGE.format(head=head, byline=byline)


def pdf(*pages):
    """Each page is a list of lines: the left edge, the baseline, the size and the words."""
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    font = "<</Font<</F<</Type/Font/Subtype/Type1/BaseFont/Helvetica>>>>>>"
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}>>"]
    for lines in pages:
        drawn = "\n".join(f"BT/F {size} Tf {x} {y} Td({words})Tj ET" for x, y, size, words in lines)
        drawn = drawn or "q 500 0 0 700 0 0 cm BI/W 1/H 1/BPC 8/CS/G ID x EI Q"  # a scan
        objects.append(
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Resources{font}"
            f"/Contents {len(objects) + 2} 0 R>>"
        )
        objects.append(f"<</Length {len(drawn)}>>stream\n{drawn}\nendstream")
    body = "".join(f"{number} 0 obj\n{each}\nendobj\n" for number, each in enumerate(objects, 1))
    return f"%PDF-1.4\n{body}trailer<</Root 1 0 R>>\n%%EOF".encode()


def word(*paragraphs):
    file, saved = docx.Document(), BytesIO()
    for each in paragraphs:
        file.element.body.insert(-1, parse_xml(f"<w:p {nsdecls('w')}>{each}</w:p>"))
    file.save(saved)
    return saved.getvalue()


@pytest.mark.parametrize("name", ["article.pdf", "article.docx"])
def test_a_saved_article_reads_as_it_was_typed(read, write, name):
    (document,), faults = read(write(name, (SAVED / name).read_bytes()))
    assert (document.text, faults) == (ARTICLE, "")
    assert (document.id, document.title, document.date) == (name, "Troops raid village", None)


def test_a_page_gives_its_article_headline_date_and_address(read, write):
    head = """<meta property="article:published_time" content="2026-03-02T18:05:00Z">
    <link rel="canonical" href="https://example.org/raid">"""
    (document,), _ = read(write("a.html", page(head)))
    assert document.text == f"Gunmen raid market\n\n{BODY}"
    assert (document.title, document.date) == ("Gunmen raid market", "2026-03-02")
    assert document.url == "https://example.org/raid"


@pytest.mark.parametrize(
    ("markup", "date"),
    [
        (
            '<script type="application/ld+json">{"datePublished": "2026-03-02"}</script>',
            "2026-03-02",
        ),
        ('<p><time datetime="2026-03-02T10:00">Monday</time></p>', "2026-03-02"),
        ('<span class="post-date">March 2, 2026</span>', "2026-03-02"),
        ('<span class="date">Published 2 March 2026</span>', "2026-03-02"),
        ('<span class="candidate">May 2024</span>', None),
        ('<span class="post-date">02/03/2026</span>', None),
        ('<p>The war began on <time datetime="2001-10-07">2001-10-07</time>.</p>', None),
    ],
)
def test_a_page_has_only_a_date_that_is_marked_as_its_own(read, write, markup, date):
    (document,), faults = read(write("a.html", page(byline=markup)))
    assert (document.date, faults) == (date, "")


@pytest.mark.parametrize(
    ("declared", "saved"), [("latin1", "cp1252"), ("latin1", "utf-8"), ("utf-8", "utf-16")]
)
def test_a_page_is_read_in_its_encoding(read, write, declared, saved):
    (document,), _ = read(write("a.html", page(f'<meta charset="{declared}">').encode(saved)))
    assert BODY in document.text


def test_a_sentence_goes_on_past_a_footnote_and_the_running_heads(read, write):
    first = [
        (72, 112, 10, "Government troops surrounded the village and at-"),
        (72, 80, 8, "1 The figures are disputed."),
        (300, 40, 10, "- 17 -"),
    ]
    second = [
        (72, 740, 10, "2 Causes of the War"),
        (72, 700, 10, "tacked the market, which belongs to a well-"),
        (72, 688, 10, "known firm."),
        (300, 40, 10, "- 18 -"),
    ]
    (document,), _ = read(write("a.pdf", pdf(first, second)))
    assert document.text == (
        "Government troops surrounded the village and attacked the market, which belongs to a "
        "well-known firm.\n\n1 The figures are disputed."
    )


def test_headings_and_short_lines_keep_their_order(read, write):
    first = [(72, 600, 14, "Events of the first week"), (72, 570, 10, "Rebels attacked.")]
    second = [
        (72, 600, 14, "Events of the second week"),
        (72, 570, 10, "A list"),
        (72, 540, 10, "The rebels fled."),
        (72, 510, 10, "al-Shabaab denied that it had ever been there."),
    ]
    (document,), _ = read(write("a.pdf", pdf(first, second)))
    assert document.text.split("\n\n") == [words for *_, words in first + second]


def test_scanned_pages_among_others_are_named(read, write, caplog):
    (document,), _ = read(write("a.pdf", pdf([(72, 700, 10, "Rebels attacked")], [])))
    assert document.text == "Rebels attacked"
    assert "may be scans: 2" in caplog.text


def test_word_is_read_with_its_changes_accepted(read, write):
    changed = word(
        "<w:r><w:t>Troops</w:t><w:tab/></w:r><w:del><w:r><w:delText>left</w:delText></w:r></w:del>"
        "<w:ins><w:r><w:t>at</w:t></w:r></w:ins><w:r><w:t>tacked.</w:t></w:r>"
        "<w:r><w:rPr><w:vanish/></w:rPr><w:t>Hidden.</w:t></w:r>"
    )
    assert read(write("a.docx", changed))[0][0].text == "Troops attacked."


def test_each_sheet_with_the_text_column_gives_records(read, caplog):
    documents, faults = read(SAVED / "table.xlsx")
    assert [(each.id, each.text, each.date, each.metadata) for each in documents] == [
        ("1", "It rained.", "2024-01-02", {"Deaths": 0}),
        ("3", "It snowed.", None, {}),
    ]
    assert "sheet 'January', row 6: the record's \"text\" is empty" in faults
    assert "lack the text: 'Notes'" in caplog.text
    assert "no column is called 'body'" in read(SAVED / "table.xlsx", text_field="body")[1]


def test_a_mixed_folder_is_read_whatever_the_tables_call_their_fields(read, write):
    write("news/a.md", "---\ntitle: 'Storm'\ndate: 2024-05-01\n---\nIt rained.")
    write("news/a.html", page())
    write("news/a.pdf.gz", gzip.compress((SAVED / "article.pdf").read_bytes()))
    write("news/b.csv", "Body,Day\nIt snowed.,2024-01-01\n")
    for name in "README.md", "~$a.docx", "a_files/frame.html":
        write(f"news/{name}", "No part of the corpus.")
    documents, faults = read("news", text_field="Body", date_field="Day")
    assert [each.id for each in documents[:-1]] == ["news/a.html", "news/a.md", "news/a.pdf"]
    assert [each.date for each in documents] == [None, "2024-05-01", None, "2024-01-01"]
    assert (documents[1].title, faults) == ("Storm", "")
    assert not any(each.complete for each in documents[:-1])


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.pdf", pdf([]), "if it is a scan"),
        ("a.pdf", (SAVED / "locked.pdf").read_bytes(), "has a password"),
        ("a.pdf", page(), "no PDF"),
        ("a.docx", b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        ("a.xlsx", b"\xd0\xcf\x11\xe0", "97-2003; save it as .xlsx"),
        ("a.docx", (SAVED / "article.docx").read_bytes()[:-100], "cut short"),
        ("a.docx", (SAVED / "table.xlsx").read_bytes(), "no Word file"),
        ("a.xlsx", (SAVED / "article.docx").read_bytes(), "as an Excel workbook"),
        ("a.html", "<html><body><script>show()</script></body></html>", "has no article"),
        ("a.html", page().encode("cp1252"), "--encoding"),
    ],
    ids=lambda value: ascii(value)[:20],
)
def test_a_file_that_cannot_be_read_says_why_and_costs_only_itself(
    read, write, name, content, message
):
    documents, faults = read(write(name, content), write("b.txt", "It rained."))
    assert faults.startswith(f"{name}: ")
    assert message in faults
    assert len(documents) == 1


def test_a_missing_library_names_the_extra(read, monkeypatch):
    monkeypatch.setitem(sys.modules, "pypdfium2", None)
    monkeypatch.delitem(sys.modules, "ontokit.corpus.documents.pdf", raising=False)
    assert "PDF needs the extra `documents`" in read(SAVED / "article.pdf")[1]
