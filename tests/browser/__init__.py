"""A package, so that its tests can share one browser, which closes after the last of them."""
