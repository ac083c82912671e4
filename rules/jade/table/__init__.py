"""JADE at the table."""
