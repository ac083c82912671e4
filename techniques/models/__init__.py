from techniques.models import d6, gurps, sr2

__all__ = ["d6", "gurps", "sr2"]
