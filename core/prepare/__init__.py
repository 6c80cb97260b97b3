"""table -> aligned rows"""
