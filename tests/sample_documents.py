"""Small documents, written by hand so that no test rests on the libraries that read them."""

import io
import zipfile


def package(members):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def docx(body, **parts):
    """Other parts are named by their relationship, as in header="<w:p>…"."""
    word = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    kinds = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"

    def relationships(targets):
        each = "".join(f'<Relationship Id="{kind}" Type="{kinds}/{kind}" Target="{to}"/>' for kind, to in targets)
        return f'<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">{each}</Relationships>'

    return package(
        {
            "[Content_Types].xml": '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
            "_rels/.rels": relationships([("officeDocument", "word/document.xml")]),
            "word/_rels/document.xml.rels": relationships((kind, f"{kind}.xml") for kind in parts),
            "word/document.xml": f'<w:document {word} xmlns:r="{kinds}"><w:body>{body}</w:body></w:document>',
            **{f"word/{kind}.xml": f"<w:{kind} {word}>{content}</w:{kind}>" for kind, content in parts.items()},
        }
    )


def odt(body):
    names = " ".join(f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for name in ("office", "text"))
    content = f"<office:body><office:text>{body}</office:text></office:body>"
    return package(
        {
            "mimetype": "application/vnd.oasis.opendocument.text",
            "content.xml": f"<office:document-content {names}>{content}</office:document-content>",
        }
    )


def epub(*chapters, title="Catalogue title", extra=()):
    numbers = range(len(chapters))
    items = "".join(f'<item id="c{n}" href="{n}.xhtml" media-type="application/xhtml+xml"/>' for n in numbers)
    spine = "".join(f'<itemref idref="c{n}"/>' for n in numbers)
    page = '<html xmlns="http://www.w3.org/1999/xhtml"><head><title>Tab</title></head><body>{}</body></html>'
    return package(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container xmlns="urn:oasis:names:tc:opendocument:xmlns:container">'
            '<rootfiles><rootfile full-path="book.opf"/></rootfiles></container>',
            "book.opf": '<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">'
            f"<metadata><dc:title>{title}</dc:title></metadata>"
            f"<manifest>{items}</manifest><spine>{spine}</spine></package>",
            **{f"{n}.xhtml": page.format(chapters[n]) for n in reversed(numbers)},
            **dict(extra),
        }
    )


def at(x, y, text, size=10):
    """Draws text on a page of 600 by 800 points, at `y` from the top. A character is 0.6 of `size` wide."""
    return f"BT /F {size} Tf {x} {800 - y} Td ({text}) Tj ET\n"


def lines(*texts, x=70, y=200):
    return "".join(at(x, y + 12 * number, text) for number, text in enumerate(texts))


PICTURE = "q 600 0 0 800 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q\n"
PASSWORD = f"/Encrypt <</Filter/Standard/V 1/R 2/P -4/O <{'ab' * 32}>/U <{'cd' * 32}>>> /ID [<01><01>]"


def pdf(*pages, trailer=""):
    font = "<</Font <</F <</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>>>>>>"
    kids = " ".join(f"{3 + 2 * number} 0 R" for number in range(len(pages)))
    objects = ["<</Type/Catalog/Pages 2 0 R>>", f"<</Type/Pages/Count {len(pages)}/Kids [{kids}]>>"]
    for page in pages:
        contents = len(objects) + 2
        objects.append(f"<</Type/Page/Parent 2 0 R/MediaBox [0 0 600 800]/Resources {font}/Contents {contents} 0 R>>")
        objects.append(f"<</Length {len(page)}>>\nstream\n{page}\nendstream")
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<</Size {len(objects) + 1}/Root 1 0 R {trailer}>>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + end).encode("cp1252")
