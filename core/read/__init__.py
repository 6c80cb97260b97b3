"""file -> cells"""
