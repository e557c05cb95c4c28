"""Grids as students write them: plain lists, their pictures, and words for what is in them.

    plain          turns boards into lists and back, and has the given `count_neighbors`
    short_text     puts any value into a few words
    answer_types   says whether a returned value is a grid, a number or a yes or no
    tiles          works out how each square of some grids looks
    pictures       `show` and `heat_map`
    held_back      `show_later`, which hides pictures until the class has predicted them
    designer       a board whose mines are placed by clicking

As an attribute of `lessons`, the name `grids` is the function in `plain`, and not this folder.
"""
