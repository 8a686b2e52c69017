"""The lays and tokens open to a company, what they earn, and where its track should head."""
