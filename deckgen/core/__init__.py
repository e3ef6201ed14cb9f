"""What every stage needs: errors, notes, lengths, colours, files and random numbers."""
