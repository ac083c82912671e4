"""One exchange of Shadowrun 2 melee: its choices, its telling and its odds."""
