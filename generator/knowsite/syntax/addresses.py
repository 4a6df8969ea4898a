"""E-mail addresses in a line of source, bare or as links."""

from knowsite.regexes import regex

# Not `git@host:path`, nor the user in a URL.
_ADDRESS = r"(?<![\w.+%/-])[\w.+%-]{1,64}+(?:@|&#64;)(?:[\w-]++\.)+[^\W\d_]{2,24}+(?![\w-]|:\w)"
ADDRESS = regex(_ADDRESS)
_LINKED = regex(
    rf"\[([^\[\]]*+)\]\(mailto:{_ADDRESS}[^()]*+\)|<a href=.mailto:{_ADDRESS}[^<>]*+>([^<>]*+)</a>"
)
_BRACKETED = regex(rf" ?(?:\\?<|&lt;|\()(?:mailto:)?{_ADDRESS}(?:\\?>|&gt;|\))")
_AS_AN_ITEM = regex(rf"([\[,:] ?)(?:{_ADDRESS}, ?)++")  # its comma goes too, or YAML would break
_BARE = regex(rf"(?:mailto:)?{_ADDRESS}")
_DEFINITION = regex(r"( {0,3}\[[^\[\]]++\]:) *+<?mailto:")


def defines_an_address(line: str) -> bool:
    """Whether it is a link's definition, as `[web]: mailto:web@example.org` is."""
    return _DEFINITION.match(line) is not None


def line_without_addresses(line: str) -> str:
    """Takes out each address with its brackets. The words of a link stay."""
    if definition := _DEFINITION.match(line):
        return f"{definition[1]} #"
    line = _LINKED.sub(lambda link: link[1] or link[2] or "", line)
    return _BARE.sub("", _AS_AN_ITEM.sub(r"\1", _BRACKETED.sub("", line)))
