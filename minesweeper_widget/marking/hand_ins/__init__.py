"""Finds the hand-ins, works out whose each is, and which of them count. No code is run here.

search       goes through folders and archives, and fills in what `found` describes
read_code    takes the code out of a notebook or a script
read_names   finds the names that students wrote in it
students     gives each file to a student
directory    finds a student by an id or a name that a person typed
partners     finds those who share a hand-in
versions     tells two versions of one notebook from two pieces of work
own_files    finds the files that a hand-in runs among
"""
