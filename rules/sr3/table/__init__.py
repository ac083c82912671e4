"""One exchange of Shadowrun 3 melee."""
