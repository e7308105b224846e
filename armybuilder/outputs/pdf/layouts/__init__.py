"""The roster, the play pack and the cards."""
