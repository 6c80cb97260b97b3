"""Tables that stay quick at any length."""
