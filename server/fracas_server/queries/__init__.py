"""Answers to queries, from what the one who asks may know. A query changes nothing."""
