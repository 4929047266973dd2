"""Rule packs: their pages, the forms that correct a card, and their API."""
