"""Limits on input, set well above any real store. The manual lists them."""

MAX_TEXT_BYTES = 32 * 1024 * 1024
MAX_ASSET_BYTES = 100 * 1024 * 1024
MAX_FRONT_MATTER_BYTES = 256 * 1024
MAX_NESTING = 100  # of front matter and YAML
MAX_BODY_NESTING = 64  # of lists, quotes and HTML
MAX_YAML_NODES = 100_000  # with every alias expanded
