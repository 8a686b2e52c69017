"""The ledger, compiled by numba. It uses whole numbers only, so all machines agree."""
