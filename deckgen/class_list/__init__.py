"""Class lists, in three steps: read a table, choose its columns, and make the children.

Names go only onto the pages, so a message gives a line's number and never what it says.
"""
