from django.dispatch import Signal

# Sent once a backup has been loaded and upgraded, before any worker sees it.
backup_restored = Signal()
