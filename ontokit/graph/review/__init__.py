"""A reviewer's work: deciding and correcting mentions, and the records that it yields."""
