#!/usr/bin/env python
import os
import sys

from django.core.management import execute_from_command_line

from blackjack_site.server.database import enable_automatic_migration

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
    if sys.argv[1:2] == ["runserver"]:
        # In debug mode, edits to templates and static files show at once.
        os.environ.setdefault("BLACKJACK_DEBUG", "on")
        enable_automatic_migration()
    execute_from_command_line()
