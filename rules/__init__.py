"""The games' arithmetic: no Django and no I/O."""
