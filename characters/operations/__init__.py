"""The only writers of characters, holdings, purchases and the ledger.

Each operation takes the campaign's lock, reads the books afresh and quotes again. It either does all of its work or
raises RefusedError and does none. Who may call it is for the caller to check.
"""
