"""The HTTP service and its page. Private: its interface is its routes."""
