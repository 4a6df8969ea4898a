"""GitHub's Markdown parser. The HTML it returns is not yet safe."""

import ctypes
from collections.abc import Callable
from typing import NamedTuple

from cmarkgfm import _cmark, cmark

from knowsite.substrings import searchable

_ffi, _lib = _cmark.ffi, _cmark.lib
# What a safe rendering leaves in the place of raw HTML, and of a dangerous address.
_LEFT_OUT = ("<!-- raw HTML omitted -->", 'href=""', 'src=""')

cmark.core_extensions_ensure_registered()
_EXTENSIONS = [  # each slows the parser, and is of use only in a text with one of its signs
    (cmark.find_syntax_extension("table"), "|:"),
    (cmark.find_syntax_extension("autolink"), ("@", "&", "://", "www.")),
    (cmark.find_syntax_extension("strikethrough"), "~"),
    (cmark.find_syntax_extension("tasklist"), "]"),
]


class Parsed(NamedTuple):
    html: str
    has_raw_html: bool  # when false, every tag in it is the parser's own


def _find_release() -> tuple[Callable[[int], None], Callable[[int], None]]:
    """cmarkgfm frees neither tree nor output, 18 KB an entry, and wraps no way to do so."""
    free_type = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
    try:
        library = ctypes.CDLL(_cmark.__file__)
        free_tree = free_type(("cmark_node_free", library))
        allocator = library.cmark_get_default_mem_allocator
    except (OSError, AttributeError):  # a build that exports neither keeps the leak
        return (lambda tree: None), (lambda output: None)
    allocator.restype = ctypes.POINTER(ctypes.c_void_p * 3)  # calloc, realloc, free
    return free_tree, free_type(allocator().contents[2])


_free_tree, _free_output = _find_release()


def parse(markdown: str, *, positions: bool = False) -> Parsed:
    """With `positions`, each block carries its line in `data-sourcepos`."""
    safe = _lib.CMARK_OPT_FOOTNOTES | (_lib.CMARK_OPT_SOURCEPOS if positions else 0)
    whole = safe | _lib.CMARK_OPT_UNSAFE
    data, signs_in = markdown.encode(errors="replace"), searchable(markdown).__contains__
    parser = _lib.cmark_parser_new(whole)
    for extension, signs in _EXTENSIONS:
        if any(map(signs_in, signs)):
            _lib.cmark_parser_attach_syntax_extension(parser, extension)
    _lib.cmark_parser_feed(parser, data, len(data))
    tree = _lib.cmark_parser_finish(parser)

    def html(options: int) -> str:
        extensions = _lib.cmark_parser_get_syntax_extensions(parser)
        output = _lib.cmark_render_html(tree, options, extensions)
        text: str = _ffi.string(output).decode(errors="replace")
        _free_output(int(_ffi.cast("uintptr_t", output)))
        return text

    # Most angle brackets stand in code, and only the parser can tell.
    parsed = Parsed(html(safe if "<" in markdown else whole), False)
    if "<" in markdown and any(map(searchable(parsed.html).__contains__, _LEFT_OUT)):
        parsed = Parsed(html(whole), True)
    _free_tree(int(_ffi.cast("uintptr_t", tree)))
    _lib.cmark_parser_free(parser)
    return parsed
