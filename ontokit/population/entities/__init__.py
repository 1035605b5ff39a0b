"""From the tagger's names to entities: whole, and in the fullest form that a document gives."""
