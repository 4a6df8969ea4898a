"""The commands that write: each edit is drafted, checked, and only then saved."""
