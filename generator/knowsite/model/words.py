"""Shortens a text for a place that has little room."""


def clip(text: str, length: int) -> str:
    """At most `length` characters, cut between words where there is a gap near the end."""
    if len(text) <= length:
        return text
    kept = text[: length - 1]
    # Chinese and Japanese have no spaces, and an address is one long word.
    gap = kept.rfind(" ", length * 3 // 4)
    return (kept[:gap] if gap > 0 else kept).rstrip(" ,;:.") + "…"
