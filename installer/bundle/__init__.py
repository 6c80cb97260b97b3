"""What the PyInstaller spec puts into the program's folder, and leaves out."""
