"""cells -> table"""
