"""The web: settings, URLs, forms, the session and the views."""
