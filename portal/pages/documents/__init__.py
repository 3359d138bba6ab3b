"""Cards, certificates and award slips, and the public pages that vouch for them."""
