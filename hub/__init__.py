"""Stage complete Hub repositories offline, then publish them."""
