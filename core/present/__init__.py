"""results -> sentences, tables and charts, as plain data"""
