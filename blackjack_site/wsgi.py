import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application

from blackjack_site.server.allocator import limit_malloc_arenas
from blackjack_site.server.database import enable_automatic_migration, start_cleanup_thread
from blackjack_site.server.wsgi_adapter import WsgiAdapter

# The settings must load before the models, and limit NumPy's threads before it is imported.
lazy from blackjack_site.rooms.lifecycle import delete_expired_rooms
lazy from blackjack_site.server.warm_up import warm_up

limit_malloc_arenas()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "blackjack_site.settings")
application = WsgiAdapter(get_wsgi_application(), settings.FORCE_SCRIPT_NAME or "")
warm_up()
enable_automatic_migration()
start_cleanup_thread(delete_expired_rooms)
