"""All of type: fonts, shaping, direction, line breaks, paragraphs and the words on the pages."""
