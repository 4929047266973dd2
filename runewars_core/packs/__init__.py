"""Rule packs: named, versioned changes to the cards, which an event, a game or an army chooses."""
