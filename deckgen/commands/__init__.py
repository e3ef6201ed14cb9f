"""What can be asked of deckgen. The command line, the studio and other programs all ask here."""
