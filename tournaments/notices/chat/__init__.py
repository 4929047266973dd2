"""An event's posts to Discord, Slack or Telegram."""
