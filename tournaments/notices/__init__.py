"""Telling people who are not looking at the site: by chat, by mail and in their calendars."""
