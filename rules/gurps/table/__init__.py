"""GURPS at the table: one success roll."""
