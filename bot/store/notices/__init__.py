"""The kinds of `outbox.Notice`, a module for each feature. Their tags and fields are stored."""
