"""The same four texts in the many ways that people save them."""

import bz2
import gzip
import json
import lzma

TEXTS = ["Größe der Datei, für März", "NA", "null None", 'she said "hi; there"']
EXPECTED = [["größe", "der", "datei", "für", "märz"], ["na"], ["null", "none"], ["she", "said", "hi", "there"]]
ROWS = [{"id": i, "team": "web", "Text": text} for i, text in enumerate(TEXTS, 1)]
PNG = b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(40))


def table(separator=",", end="\n", above="", header=("id", "team", "Text")):
    def cell(value):
        return f'"{value.replace(chr(34), 2 * chr(34))}"' if set(value) & {separator, '"'} else value

    rows = [header, *([str(value) for value in row.values()] for row in ROWS)]
    return above + "".join(separator.join(map(cell, row)) + end for row in rows if row)


def skips(corpus):
    return [(skip.line, skip.cause.split(":")[0]) for skip in corpus.report.skips]


SAVED = {
    "plain.csv": table(),
    "semicolons.csv": table(";", "\r\n").encode("cp1252"),
    "mac.csv": table(",", "\r"),
    "tabs.csv": table("\t").encode("utf-16"),
    "pipes.csv": table("|"),
    "commas.tsv": table(),
    "declared.csv": table(";", above="sep=;\n"),
    "title.csv": table(above="Support export, March\n\n"),
    "padded-title.csv": table(above="Support export,,\n,,\n"),
    "unknown-names.csv": table(";", above="Export\n", header=("Nr", "Gruppe", "Meldung")),
    "no-header.csv": table(header=()),
    "empty-rows.csv": table(end="\n,,\n\n"),
    "trailing.csv": table(end=",\n"),
    "one-column.csv": "text\n" + "\n".join(TEXTS),
    "UPPER.CSV.GZ": gzip.compress(table().encode()),
    "lines.txt.bz2": bz2.compress("\n".join(TEXTS).encode()),
    "lines.xz": lzma.compress("\r".join(TEXTS).encode()),
    "bom.txt": "\r\n\r\n".join(TEXTS).encode("utf-8-sig"),
    "rows.jsonl": "\r\n\r\n".join(map(json.dumps, ROWS)),
    "rows.json": json.dumps(ROWS, indent=1),
    "lines.json": "\n".join(map(json.dumps, ROWS)),
    "array.jsonl": json.dumps(ROWS),
    "strings.json": json.dumps(TEXTS),
    "wrapped.json": json.dumps({"count": 4, "data": ROWS}, indent=1),
    "nested.jsonl": "\n".join(json.dumps({"n": 1, "post": {"body": text}}) for text in TEXTS),
    "lines.txt": "\n".join(map(json.dumps, ROWS)),
    "excel-unicode.txt": table("\t", "\r\n").encode("utf-16"),
    "piped-table": table(),
    "dated-title.csv": "Exported,2024-01-01\n" + table(header=("id", "team", "Text")),
    "named-title.csv": table(above="Comment\n"),
    "no-header-one-column.csv": "\n".join([TEXTS[0].replace(",", ""), *TEXTS[1:]]),
    "r.tsv": table("\t", header=("team", "Text")),
    "padded-quotes.csv": table().replace('"\n', '" \n'),
    "columns.json": json.dumps({"id": [1, 2, 3, 4], "text": TEXTS}),
    "pandas.json": json.dumps({"text": dict(enumerate(TEXTS)), "id": dict(enumerate("abcd"))}),
    "keyed.json": json.dumps({f"T{row['id']}": row for row in ROWS}),
    "splits.json": json.dumps({"took": 3, "data": {"train": ROWS[:3], "test": ROWS[3:]}}),
    "tokenised.json": json.dumps(EXPECTED),
    "arrays.json": json.dumps([[i, f"{text} .", "ok"] for i, text in enumerate(TEXTS)]),
    "chat.jsonl": "\n".join(json.dumps({"id": "a1", "turns": [{"content": text}]}) for text in TEXTS),
    "no-extension": "\n".join(map(json.dumps, ROWS)),
}
