"""What a user can do: the use cases behind the command line and the Python API."""
