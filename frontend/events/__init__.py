"""The pages of an event day. They read through selectors, and most of their forms write through
the REST API (see `static/events/forms.js`), so both have the same permissions.
"""
