"""A character at the table: its opponents, its states and its dice. Reading only."""
