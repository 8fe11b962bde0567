"""Reaching the server from other devices: its addresses, and a Cloudflare quick tunnel."""
