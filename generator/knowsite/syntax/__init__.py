"""Text to one element tree with source lines, and back. The only code that knows any markup."""
