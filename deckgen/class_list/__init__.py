"""Class lists, in three steps: read a table, choose its columns and rows, and make the children.

A choice is either sure, or a proposal for the teacher to confirm. Names go only onto the pages and
into that question, so a message gives a row's number and never what it says.
"""
