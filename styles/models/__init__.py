from styles.models import d6, gurps, jade, shadowrun, sr2, sr3
from styles.models.base import Listing
from styles.models.imports import ListUpload, StockBaseline

__all__ = ["ListUpload", "Listing", "StockBaseline", "d6", "gurps", "jade", "shadowrun", "sr2", "sr3"]
