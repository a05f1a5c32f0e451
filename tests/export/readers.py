"""Reads each format back with a parser other than its writer."""

import re

import html5lib
import pypdf
import vobject
from markdown_it import MarkdownIt


def html_tree(text):
    return html5lib.HTMLParser(strict=True, namespaceHTMLElements=False).parse(text)


def web_page(path):
    return html_tree(path.read_text("utf-8"))


def markdown_tree(text):
    rendered = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(text)
    return html_tree(f"<!DOCTYPE html><title></title>{rendered}")


def text_of(element):
    return "".join(element.itertext())


def pdf_pages(path):
    return [page.extract_text() for page in pypdf.PdfReader(path, strict=True).pages]


def appointments(path):
    return vobject.readOne(path.read_bytes().decode(), validate=True).vevent_list


def csv_rows(path):
    """By the grammar of RFC 4180, and not by the csv module."""
    text = path.read_bytes().decode("utf-8-sig")
    rows, row, position = [], [], 0
    field = re.compile(r'(?:"((?:[^"]|"")*)"|([^",\r\n]*))(,|\r\n)')
    while position < len(text):
        found = field.match(text, position)
        row.append(found[2] if found[1] is None else found[1].replace('""', '"'))
        position = found.end()
        if found[3] != ",":
            rows.append(row)
            row = []
    return [dict(zip(rows[0], row, strict=True)) for row in rows[1:]]


def all_text(path):
    """What a reader of the file sees."""
    match path.suffix:
        case ".pdf":
            return "\n".join([pypdf.PdfReader(path).metadata.title, *pdf_pages(path)])
        case ".html":
            return text_of(web_page(path).find("body"))
        case ".md":
            return text_of(markdown_tree(path.read_text("utf-8")))
        case ".ics":
            fields = ("summary", "description")
            return "\n".join(each.getChildValue(name, "") for each in appointments(path) for name in fields)
    return "\n".join(value for row in csv_rows(path) for value in row.values())
