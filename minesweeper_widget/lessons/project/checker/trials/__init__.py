"""The trials. Each returns if its requirement holds, or else raises `Broken` or `CannotTell`.

`game` holds what they share. The others are `squares`, `mines`, `endings`, `new_game` and
`path`. The requirements that only the referee judges have no trial of their own.
"""
