"""Shadowrun 2: melee techniques, concentrations and skillsofts."""
