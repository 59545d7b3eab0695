"""Reading and writing the files that GMs keep."""
