from types import SimpleNamespace

import pytest
from jinja2 import Environment, StrictUndefined, UndefinedError, pass_context

from knowsite.pages.quick_jinja import QuickEnvironment, quicken


class Thing:
    nothing = None

    def plain(self, word="a"):
        return f"<{word}>"

    @pass_context
    def aware(self, context):
        return context["name"]


def environments(**options):
    a_themes = Environment(**options)
    quicken(a_themes)
    return QuickEnvironment(**options), a_themes, Environment(**options)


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
        "{% macro m(a, b='b') %}<{{ a }}{{ b }}>{% endmacro %}{{ m('<', '>') }}{{ m(1, b=2) }}",
        "{% macro m(a) %}{{ a }}{{ varargs }}{{ kwargs }}{% endmacro %}{{ m(1) ~ m(1, 2, c=3) }}",
        "{% macro m(a) %}{{ caller is defined }}{% endmacro %}{{ m(1) }}",
        "{{ name.absent is undefined }} {{ thing.nothing.absent or 0 }} {{ nest.absent|list }}",
    ],
)
@pytest.mark.parametrize("autoescape", [True, False])
def test_a_template_means_what_it_does_in_jinja(source, autoescape):
    table = {"key": "<v>"}
    values = {"table": table, "nest": SimpleNamespace(table=table), "thing": Thing(), "name": "n"}
    ours, a_themes, jinjas = (
        environment.from_string(source).render(values)
        for environment in environments(autoescape=autoescape)
    )
    assert ours == a_themes == jinjas


def test_a_missing_name_is_reported_as_in_jinja():
    for environment in environments(undefined=StrictUndefined):
        with pytest.raises(UndefinedError, match=r"Thing object' has no attribute 'absent'"):
            environment.from_string("{{ thing.absent }}").render(thing=Thing())
