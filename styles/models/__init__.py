from styles.models import d6, gurps, jade, shadowrun, sr2, sr3
from styles.models.base import Listing

__all__ = ["Listing", "d6", "gurps", "jade", "shadowrun", "sr2", "sr3"]
