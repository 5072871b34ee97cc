"""Which features matter in which situation: lexicons, co-occurrence and association."""
