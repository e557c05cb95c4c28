"""The trials. Each returns if its requirement holds, or else raises `Broken` or `CannotTell`.

`game` holds what they share. The others are `squares`, `flags`, `mines`, `endings`, `new_game`
and `path`.
"""
