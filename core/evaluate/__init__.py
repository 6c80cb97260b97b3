"""aligned rows -> results"""
