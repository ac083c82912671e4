"""House lists in and out: pasted text, spreadsheets, GCS and our own TOML. Only `corrections` needs a database."""
