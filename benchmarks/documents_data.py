"""Has LibreOffice and Chromium save the same articles in each kind of file.

On Debian they need these packages:
libreoffice-writer libreoffice-calc hyphen-en-us fonts-crosextra-carlito chromium
"""

import csv
import subprocess
from html import escape
from shutil import which

from playwright.sync_api import sync_playwright

_NAMESPACES = " ".join(
    f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for prefix, name in {
        "office": "office",
        "style": "style",
        "text": "text",
        "fo": "xsl-fo-compatible",
    }.items()
)
# Small pages, so that most articles run over several. Carlito has many ligatures.
_WRITER = """<?xml version="1.0" encoding="UTF-8"?>
<office:document {namespaces} office:mimetype="application/vnd.oasis.opendocument.text">
<office:styles>
 <style:style style:name="Body" style:family="paragraph">
  <style:paragraph-properties fo:text-align="justify" fo:text-indent="0.4cm"/>
  <style:text-properties fo:font-family="Carlito" fo:font-size="11pt" fo:language="en"
   fo:country="US" fo:hyphenate="true" fo:hyphenation-remain-char-count="2"
   fo:hyphenation-push-char-count="2"/>
 </style:style>
 <style:style style:name="Title" style:family="paragraph">
  <style:text-properties fo:font-family="Carlito" fo:font-size="16pt"/>
 </style:style>
 <style:style style:name="Head" style:family="paragraph">
  <style:text-properties fo:font-family="Carlito" fo:font-size="9pt"/>
 </style:style>
</office:styles>
<office:automatic-styles><style:page-layout style:name="Columns">
 <style:page-layout-properties fo:page-width="14.8cm" fo:page-height="16cm" fo:margin="1.2cm">
  <style:columns fo:column-count="2" fo:column-gap="0.5cm"/>
 </style:page-layout-properties>
 <style:header-style><style:header-footer-properties fo:margin-bottom="0.5cm"/></style:header-style>
 <style:footer-style><style:header-footer-properties fo:margin-top="0.5cm"/></style:footer-style>
</style:page-layout></office:automatic-styles>
<office:master-styles><style:master-page style:name="Standard" style:page-layout-name="Columns">
 <style:header><text:p text:style-name="Head">The War and Election Report</text:p></style:header>
 <style:footer><text:p text:style-name="Head">Page <text:page-number/></text:p></style:footer>
</style:master-page></office:master-styles>
<office:body><office:text>
<text:p text:style-name="Title">{title}</text:p>{body}
</office:text></office:body></office:document>"""
_PAGE = """<!DOCTYPE html><html lang="en"><head><meta charset="utf-8">
<title>{title} | The Example Post</title>
<script>function kill(attack) {{ destroy(attack) }}</script>
<style>@media print {{ .site {{ display: none }} .story {{ columns: 2 }} p {{ margin: 0 0 0.6em }}
body {{ font: 14pt Carlito }} }}</style></head><body>
<div class="site menu"><a href="/war">War</a> <a href="/elections">Elections</a></div>
<div><h1>{title}</h1><div class="story">{body}</div></div>
<div class="site related"><h3>Most read</h3><ul><li><a href="/1">King dies after crash</a></li>
<li><a href="/2">Minister resigns as protests spread</a></li></ul></div>
<div class="site footer">Also today: a storm destroyed a bridge.</div></body></html>"""

# The folder of each kind, with its name in a table.
KINDS = {
    "txt": "Text, by LibreOffice",
    "html": "HTML, by LibreOffice",
    "pdf": "PDF in two hyphenated columns, by LibreOffice",
    "docx": "Word, by LibreOffice",
    "page": "HTML with menus, by Chromium",
    "printed": "PDF in two columns, by Chromium",
    "xlsx": "Excel, by LibreOffice",
}


def save_all(articles, folder):
    """Each of `KINDS` gets a folder, with a file for each article, named by its id."""
    for kind in ("sources", *KINDS):
        (folder / kind).mkdir(parents=True, exist_ok=True)
    sources = folder / "sources"
    for article in articles:
        _write_sources(article, sources)
    for kind in ("txt:Text (encoded):UTF8", "html", "pdf", "docx"):
        _convert(folder, kind, sources.glob("*.fodt"))
    _convert(folder, "xlsx", sources.glob("*.csv"), "--infilter=CSV:44,34,76")
    _browse(articles, folder)


def _write_sources(article, sources):
    title, paragraphs = escape(article.title), escape(article.text).splitlines()
    body = "".join(f'<text:p text:style-name="Body">{each}</text:p>' for each in paragraphs)
    flat = _WRITER.format(namespaces=_NAMESPACES, title=title, body=body)
    (sources / f"{article.id}.fodt").write_text(flat, "utf-8")
    page = _PAGE.format(title=title, body="".join(f"<p>{each}</p>" for each in paragraphs))
    (sources / f"{article.id}.html").write_text(page, "utf-8")
    with (sources / f"{article.id}.csv").open("w", encoding="utf-8", newline="") as table:
        rows = [["id", "text"], [article.id, f"{article.title}\n{article.text}"]]
        csv.writer(table).writerows(rows)


def _convert(folder, kind, files, *options):
    profile = f"-env:UserInstallation={(folder / 'profile').resolve().as_uri()}"
    output = folder / kind.partition(":")[0]
    command = ["soffice", profile, "--headless", *options, "--convert-to", kind, "--outdir", output]
    subprocess.run([*command, *files], check=True, capture_output=True)


def _browse(articles, folder):

    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=which("chromium")).new_page()
        for article in articles:
            page.goto((folder / "sources" / f"{article.id}.html").resolve().as_uri())
            (folder / "page" / f"{article.id}.html").write_text(page.content(), "utf-8")
            margin = dict.fromkeys(("top", "bottom", "left", "right"), "2cm")
            target = folder / "printed" / f"{article.id}.pdf"
            page.pdf(path=target, format="A5", margin=margin, display_header_footer=True)
