"""Plain data that settles everything visible. The painters know nothing of clustering."""
