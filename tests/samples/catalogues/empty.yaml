# No rows
