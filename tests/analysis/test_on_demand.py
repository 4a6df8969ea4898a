from knowsite.analysis.on_demand import OnDemand


def test_a_value_is_worked_out_once_and_only_when_asked_for():
    asked = []
    values = OnDemand(["a", "b"], lambda key: asked.append(key) or key.upper())
    assert (values["a"], values["a"], values.get("z"), asked) == ("A", "A", None, ["a"])


def test_a_key_with_an_empty_value_is_absent():
    values = OnDemand(["a", "b"], {"a": [], "b": [1]}.get)
    assert ("a" in values, dict(values), len(values)) == (False, {"b": [1]}, 1)
