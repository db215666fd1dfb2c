"""What the bot sends to Discord unasked, and the threads that it makes."""
