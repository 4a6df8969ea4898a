"""The site's own words, in English. `translation.py` gives them in other languages."""

from collections.abc import Mapping, Sequence
from datetime import date
from gettext import NullTranslations
from typing import Literal

from knowsite.model.message import Message

_MONTHS = (
    *("January", "February", "March", "April", "May", "June"),
    *("July", "August", "September", "October", "November", "December"),
)


class Words:
    """Gives plain text. `make catalogs` collects what `say` and `say_count` are given."""

    language = "en"  # as HTML spells it
    catalog = NullTranslations()
    # For scripts: each sentence's translations, and the expression in `n` that chooses among them.
    forms: Mapping[str, str | Sequence[str]] = {}
    plural_rule = "n != 1"
    space = " "  # between two sentences

    def say(self, source: str, **values: object) -> str:
        return self._filled(self.catalog.gettext(source), values)

    def say_count(self, one: str, many: str, num: int, **values: object) -> str:
        """Says the form that `num` calls for."""
        form = self.catalog.ngettext(one, many, num)
        return self._filled(form, {"num": self.number(num), **values})

    def own(self, text: str) -> str:
        """Translates a `Message`, which is already English. Any other text is a user's."""
        return str(text) if isinstance(text, Message) else text

    def number(self, number: int) -> str:
        return f"{number:,}"

    def day(self, when: date) -> str:
        """Writes a day, without `strftime`, whose month names follow the machine's locale."""
        return f"{when.day} {_MONTHS[when.month - 1][:3]} {when.year}"

    def day_in_text(self, when: date) -> str:
        """Writes a day for a sentence, as the terminal gives it too."""
        return when.isoformat()

    def month(self, when: date) -> str:
        return f"{_MONTHS[when.month - 1]} {when.year}"

    def span(self, days: int) -> str:
        number, unit = in_units(days)
        return f"{number:,} {unit}{'s' * (number != 1)}"

    def ago(self, days: int) -> str:
        return f"{self.span(days)} ago"

    def series(self, items: Sequence[str], more: int = 0) -> str:
        """Lists items as "a, b and c", or as "a, b and 3 more"."""
        if more:
            return self.say(
                "%(items)s and %(number)s more", items=", ".join(items), number=self.number(more)
            )
        return " and ".join(filter(None, (", ".join(items[:-1]), *items[-1:])))

    def _filled(self, text: str, values: dict[str, object]) -> str:
        return text % {name: self._value(value) for name, value in values.items()}

    def _value(self, value: object) -> object:
        if isinstance(value, date):
            return self.day_in_text(value)
        return self.own(value) if isinstance(value, str) else value


def in_units(days: int) -> tuple[int, Literal["day", "month", "year"]]:
    if days < 120:
        return days, "day"
    return (days * 12 // 365, "month") if days < 730 else (days // 365, "year")


ENGLISH = Words()
