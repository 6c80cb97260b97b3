"""results -> files"""
