from types import SimpleNamespace

import pytest
from jinja2 import Environment, pass_context

from knowsite.pages.quick_jinja import QuickEnvironment


class Thing:
    nothing = None

    def plain(self, word="a"):
        return f"<{word}>"

    @pass_context
    def aware(self, context):
        return context["name"]


@pytest.mark.parametrize(
    "source",
    [
        "{{ table.key }} {{ nest.table.key }} {{ thing.nothing }} {{ nest.table.key.upper() }}",
        "{{ thing.absent is defined }} {{ table.absent|default('none') }}",
        "{% for name in 'xy' %}{% set b = 1 %}{{ thing.plain(word=name) }}{% endfor %}",
        "{% block a %}{% set name = 'inner' %}{{ thing.aware() }}{% endblock %}",
        "{% macro m(a, b=table.key) %}<i>{{ a }}{{ b }}</i>{% endmacro %}{{ m(thing.plain()) }}",
        "{% macro m() %}[{{ caller() }}]{% endmacro %}{% call m() %}{{ table.key }}{% endcall %}",
        "{% for x in table.key if nest.table.key %}{{ loop.index }}{{ x }}{% endfor %}",
    ],
)
def test_a_template_means_what_it_does_in_jinja(source):
    table = {"key": "<v>"}
    values = {"table": table, "nest": SimpleNamespace(table=table), "thing": Thing(), "name": "n"}
    ours, jinjas = (
        kind(autoescape=True).from_string(source).render(values)
        for kind in (QuickEnvironment, Environment)
    )
    assert ours == jinjas
