"""GitHub's Markdown parser. The HTML it returns is not yet safe."""

import ctypes
from collections.abc import Callable

from cmarkgfm import _cmark, cmark

_ffi, _lib = _cmark.ffi, _cmark.lib
_OPTIONS = _lib.CMARK_OPT_UNSAFE | _lib.CMARK_OPT_FOOTNOTES

cmark.core_extensions_ensure_registered()
_EXTENSIONS = [  # each slows the parser, and is of use only in a text with one of its signs
    (cmark.find_syntax_extension("table"), "|:"),
    (cmark.find_syntax_extension("autolink"), ("@", "&", "://", "www.")),
    (cmark.find_syntax_extension("strikethrough"), "~"),
    (cmark.find_syntax_extension("tasklist"), "]"),
]


def _find_release() -> Callable[[object, object], None]:
    """cmarkgfm frees neither tree nor output, 18 KB an entry, and wraps no way to do so."""
    free_type = ctypes.CFUNCTYPE(None, ctypes.c_void_p)
    try:
        library = ctypes.CDLL(_cmark.__file__)
        free_tree = free_type(("cmark_node_free", library))
        allocator = library.cmark_get_default_mem_allocator
    except (OSError, AttributeError):  # a build that exports neither keeps the leak
        return lambda tree, output: None
    allocator.restype = ctypes.POINTER(ctypes.c_void_p * 3)  # calloc, realloc, free
    free_output = free_type(allocator().contents[2])

    def release(tree: object, output: object) -> None:
        free_tree(int(_ffi.cast("uintptr_t", tree)))
        free_output(int(_ffi.cast("uintptr_t", output)))

    return release


_release = _find_release()


def to_html(markdown: str, *, positions: bool = False) -> str:
    """With `positions`, each block carries its line in `data-sourcepos`."""
    options = _OPTIONS | (_lib.CMARK_OPT_SOURCEPOS if positions else 0)
    data = markdown.encode(errors="replace")
    parser = _lib.cmark_parser_new(options)
    for extension, signs in _EXTENSIONS:
        if any(map(markdown.__contains__, signs)):
            _lib.cmark_parser_attach_syntax_extension(parser, extension)
    _lib.cmark_parser_feed(parser, data, len(data))
    tree = _lib.cmark_parser_finish(parser)
    output = _lib.cmark_render_html(tree, options, _lib.cmark_parser_get_syntax_extensions(parser))
    html: str = _ffi.string(output).decode(errors="replace")
    _release(tree, output)
    _lib.cmark_parser_free(parser)
    return html
