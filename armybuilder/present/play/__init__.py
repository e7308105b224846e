"""What a player takes to the table. Paper, the phone page and the reading view all show this."""
