"""The Flask app and the server around it."""
