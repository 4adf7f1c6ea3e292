"""The encoding that a web page or an XML file declares."""

import re

_DECLARATION = re.compile(rb"""<(?:\?xml\s[^<>]*?encoding|meta\s[^<>]*?charset)\s*=\s*["']?\s*([\w:.-]+)""", re.I)
_COMMENT = re.compile(rb"<!--.*?(?:-->|\Z)", re.DOTALL)
_REACH = 1 << 16  # scripts and styles often come before the declaration


def declared_encoding(start: bytes) -> str:
    """As browsers understand it, for whom gb2312 is GBK. Empty for Unicode, which the bytes themselves show."""
    start = start[:_REACH].lstrip()
    declaration = _DECLARATION.search(_COMMENT.sub(b"", start)) if start.startswith(b"<") else None
    if declaration is None:
        return ""
    import webencodings

    known = webencodings.lookup(declaration[1].decode())
    if known is None or known.name.startswith(("utf", "x-user", "replacement")):
        return ""
    return "gb18030" if known.name == "gbk" else str(known.codec_info.name)
