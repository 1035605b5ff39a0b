"""Files that each hold one document: web pages, PDFs, Word files and Markdown.

Each reader gives the fields of a record, with a blank line between the paragraphs of its text.
"""
