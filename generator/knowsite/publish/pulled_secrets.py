"""The gate has read an entry's own file, but not what a snippet or a plugin adds to it."""

from knowsite.diagnostics import Failed
from knowsite.diagnostics.privacy import SECRET
from knowsite.gate.secrets import find_secrets
from knowsite.regexes import regex
from knowsite.sources.store import Store

_DIRECTIVE = regex(r"8<|\{[%{!]")


def refuse_secrets(shown: str, written: str, source: str, store: Store, first_line: int) -> None:
    """`written` is the file's own text from `first_line` on, and `shown` what became of it."""
    for secret in find_secrets(shown, store.allowed_secrets):
        if secret.certain and secret.value not in written:
            directive = _DIRECTIVE.search(written)
            line = first_line + written.count("\n", 0, directive.start() if directive else 0)
            message = (
                f"what is pulled in here holds {secret.kind}; remove it from where it comes from, "
                "and revoke it"
            )
            raise Failed([SECRET.at(source, line, message)])
