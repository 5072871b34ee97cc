"""Files to reviews, and reviews to sentences."""
